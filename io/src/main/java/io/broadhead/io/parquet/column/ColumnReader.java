package io.broadhead.io.parquet.column;

import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.io.parquet.page.ChunkPages;
import io.broadhead.io.parquet.page.PageLoader;
import io.broadhead.io.parquet.schema.Leaf;
import io.broadhead.io.parquet.schema.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads one top-level column for one worker. Rows count from the start of their row group.
public sealed interface ColumnReader permits FlatReader, NestedReader {
    static ColumnReader of(Shape shape, PageLoader loader, Scratch scratch, MemoryBudget memory) {
        return shape instanceof Leaf leaf
                ? new FlatReader(new ChunkPages(leaf, loader, memory), scratch)
                : new NestedReader(shape, loader, memory);
    }

    /// Those of each leaf that it reads.
    List<ChunkPages> pages();

    /// Starts on the row group that the [#pages] have just opened, at a position among the open columns.
    void restart(int position);

    /// The rows from `start` up to at most `end` as a chunk in `memory`, or null if they must be loaded as a batch.
    default @Nullable Chunk readChunk(int start, int end, MemoryBudget memory) {
        return null;
    }

    /// The most rows that a batch from `start` should have for this column's sake.
    int mostRows(int start);

    /// The rows `start + rows[i]`, or `start + i` if `rows` is null, of the batch that ends at `end`. A batch may be
    /// loaded again, but no earlier one.
    Vec load(int start, int end, int @Nullable [] rows, int count);
}
