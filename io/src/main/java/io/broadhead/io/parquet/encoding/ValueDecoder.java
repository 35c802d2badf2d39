package io.broadhead.io.parquet.encoding;

import io.broadhead.engine.column.Vec;
import org.jspecify.annotations.Nullable;

/// The values of one page, without its nulls.
public interface ValueDecoder {
    /// Writes the values `start + rows[i]`, or `start + i` if `rows` is null, to the first `count` rows of
    /// `out`.
    ///
    /// `rows` increases, and `start` is never less than it was in the call before. `out` has room for all the rows
    /// up to the last that is read.
    void read(int start, int @Nullable [] rows, int count, Vec out);
}
