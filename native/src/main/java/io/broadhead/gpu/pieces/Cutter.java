package io.broadhead.gpu.pieces;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.device.Fragment;
import java.util.function.Function;

/// Hands out the rows of a chain's input in order, a piece at a time.
interface Cutter extends AutoCloseable {
    /// About how many rows there are in all.
    long rows();

    /// The [Weight] of those rows.
    long weight();

    boolean hasMore();

    /// Gives about so many of the next rows to `run`, and moves past them unless that throws.
    Table next(long length, Function<Fragment, Table> run);

    @Override
    default void close() {}
}
