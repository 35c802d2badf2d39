package io.broadhead.engine.column;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/// A batch's 64-bit values of one column, where they lie off the heap.
///
/// @param validity as [Vec#validity] gives it
public record StoredWords(MemorySegment words, byte @Nullable [] validity) {}
