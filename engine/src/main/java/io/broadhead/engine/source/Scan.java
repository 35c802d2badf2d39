package io.broadhead.engine.source;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.page.Pages;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One reading of a source, cut into morsels that workers take in any order.
public interface Scan extends AutoCloseable {
    /// A run of consecutive rows.
    ///
    /// @param firstRow where it starts in the whole source, counting rows that were left out
    record Morsel(long firstRow, long rows) {
        /// Stands for a morsel whose rows are learned only by reading, as in a text file. A scan that lists such
        /// morsels lists no others, may list more than it has, and lets each be sought once. Those that are
        /// passed over are held in memory, so they should be sought in order.
        public static final Morsel UNKNOWN = new Morsel(-1, -1);
    }

    /// Reads morsels for one worker.
    interface Reader extends Batch.Loader {
        /// Moves to just before the start of the morsel at this index.
        void seek(int morsel);

        /// As [#seek(int)], for a caller that will load only the columns from `first` up to `end`.
        default void seek(int morsel, int first, int end) {
            seek(morsel);
        }

        /// Moves to the morsel's next batch, and gives its size: at most [Batch#MAX_ROWS], and 0 at the end.
        int next();

        /// Moves past the next rows of a band of one column and gives them as a chunk in `memory`, where that is
        /// quicker than batches. Otherwise it gives null, and [#next] is due.
        default @Nullable Chunk nextChunk(MemoryBudget memory) {
            return null;
        }

        /// How many of the source's rows were left out just before the batch, in a morsel that has such gaps.
        default long passedOver() {
            return 0;
        }

        /// What an [unknown][Morsel#UNKNOWN] morsel turned out to be when it was sought, or null if the source ends
        /// before it.
        default @Nullable Morsel found() {
            throw new IllegalStateException("the scan knows its morsels");
        }
    }

    /// The morsels, in the source's order.
    List<Morsel> morsels();

    Reader newReader();

    /// A column's rows in the morsels from `first` up to `end`, still encoded and in `memory`, if the source
    /// [offers that][Source#offersPages]. Any thread may ask, while a reader stays at the last of these morsels.
    default Pages pages(int column, int first, int end, MemoryBudget memory) {
        throw new IllegalStateException("the source offers no pages");
    }

    /// How many neighbouring columns are best read together when all rows are wanted. Only a scan that knows its
    /// morsels and stores its columns apart sets a limit.
    default int bandWidth() {
        return Integer.MAX_VALUE;
    }

    /// The work of reading a column of a morsel, in any unit, for a scan that has a [#bandWidth].
    default double weight(int morsel, int column) {
        return 0;
    }

    /// What `profile()` says of this reading, such as how much it skipped. It is asked at the end.
    default String summary() {
        return "";
    }

    /// How an error names the row that has this number.
    default String describeRow(long number) {
        return RowNumbers.describe(number) + " of the source";
    }

    /// Called once all readers have stopped.
    @Override
    default void close() {}
}
