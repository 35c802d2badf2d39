/// What is computed on lists and structs: the functions that work on whole vectors, their keys, and `explode`.
package io.broadhead.engine.nested;
