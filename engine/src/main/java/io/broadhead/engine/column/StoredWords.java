package io.broadhead.engine.column;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A batch's 64-bit values or string views of one column, where they lie off the heap.
///
/// @param validity as [Vec#validity] gives it
/// @param text the buffers that views point into
public record StoredWords(MemorySegment words, byte @Nullable [] validity, List<MemorySegment> text) {}
