/// The functions of strings that give or take lists and structs, on whole vectors.
package io.broadhead.engine.text;
