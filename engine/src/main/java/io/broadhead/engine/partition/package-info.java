/// Finds which rows of a table have equal keys, and arranges them side by side.
package io.broadhead.engine.partition;
