/// The functions of strings that give or take lists and structs, on whole vectors, and batches of values as text.
package io.broadhead.engine.text;
