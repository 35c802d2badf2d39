package io.broadhead.engine.column;

import java.lang.foreign.MemorySegment;

/// Says that a [Vec]'s bytes from `start` up to `end` are a copy of a chunk's text, so a column that is built from it
/// can point there instead.
///
/// @param offset where in the `buffer` the byte at `start` lies
record Original(MemorySegment buffer, int offset, int start, int end) {}
