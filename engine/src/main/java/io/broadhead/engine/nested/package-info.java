/// What is computed on lists and structs: the functions that work on whole vectors, and their keys.
package io.broadhead.engine.nested;
