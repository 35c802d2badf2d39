package io.broadhead.gpu.table;

import io.broadhead.engine.column.Codebook;
import io.broadhead.gpu.runtime.Buffer;
import org.jspecify.annotations.Nullable;

/// The values that a column's codes stand for. None is null, and they need not be distinct.
///
/// @param entries in the layout of the column, into whose texts they may point
/// @param host the same values in the host's memory, which a result shares, or null if the device made them
public record Dictionary(Buffer entries, int size, @Nullable Codebook host) {}
