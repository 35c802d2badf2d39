/// Columns at rest, as immutable off-heap [io.broadhead.engine.column.Chunk]s in Arrow's layouts, and in flight, as
/// [io.broadhead.engine.column.Vec]s of Java arrays. Everywhere, the slot of a null holds zeros.
package io.broadhead.engine.column;
