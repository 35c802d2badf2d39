package io.broadhead.engine.source;

import io.broadhead.engine.column.Batch;
import java.util.List;

/// One reading of a source, cut into morsels that workers take in any order.
public interface Scan extends AutoCloseable {
    /// A run of consecutive rows.
    ///
    /// @param firstRow where it starts in the whole source, counting rows that were left out
    record Morsel(long firstRow, long rows) {}

    /// Reads morsels for one worker.
    interface Reader extends Batch.Loader {
        /// Moves to just before the start of the morsel at this index.
        void seek(int morsel);

        /// Moves to the morsel's next batch, and gives its size: at most [Batch#MAX_ROWS], and 0 at the end.
        int next();
    }

    /// The morsels, in the source's order.
    List<Morsel> morsels();

    Reader newReader();

    /// What `profile()` says of this reading, such as how much it skipped.
    default String summary() {
        return "";
    }

    /// Called once all readers have stopped.
    @Override
    default void close() {}
}
