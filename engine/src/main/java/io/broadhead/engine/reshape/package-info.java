/// Operators that choose rows of a whole table, number them, or turn them into columns.
package io.broadhead.engine.reshape;
