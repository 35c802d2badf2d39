package io.broadhead.io.parquet.column;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.io.parquet.page.ChunkPages;
import io.broadhead.io.parquet.page.PageLoader;
import io.broadhead.io.parquet.schema.Shape;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.jspecify.annotations.Nullable;

/// Reads a column of lists, maps or structs. A batch is assembled whole once any of its rows is asked for.
final class NestedReader implements ColumnReader {
    /// Batches of long lists have few rows, so that they hold about this much.
    private static final int BATCH_ENTRIES = 1 << 16;

    private static final int BATCH_BYTES = 8 << 20;

    private final List<LeafReader> leaves = new ArrayList<>();
    private final Vec whole;
    private final Vec picked;
    private final Assembler assembler;
    private int mostRows;
    private int batchStart;

    NestedReader(Shape shape, PageLoader loader, MemoryBudget memory) {
        this.whole = new Vec(shape.type(), 1);
        this.picked = new Vec(shape.type(), 1);
        this.assembler = new Assembler(shape, whole, (leaf, target) -> {
            leaves.add(new LeafReader(new ChunkPages(leaf, loader, memory), target, memory));
            return leaves.getLast();
        });
    }

    @Override
    public List<ChunkPages> pages() {
        return leaves.stream().map(LeafReader::pages).toList();
    }

    @Override
    public void restart(int position) {
        batchStart = -1;
        mostRows = Batch.MAX_ROWS;
        for (LeafReader leaf : leaves) {
            leaf.restart();
            ColumnMetaData chunk = leaf.pages().chunk();
            long batches = Math.max(chunk.num_values / BATCH_ENTRIES, chunk.total_uncompressed_size / BATCH_BYTES);
            mostRows = batches > 1 ? Math.clamp(leaf.pages().groupRows() / batches, 1, mostRows) : mostRows;
        }
    }

    @Override
    public int mostRows(int start) {
        return mostRows;
    }

    @Override
    public Vec load(int start, int end, int @Nullable [] rows, int count) {
        if (count == 0) {
            return picked;
        }
        if (start != batchStart) {
            whole.clear();
            whole.ensureCapacity(end - start);
            leaves.forEach(leaf -> leaf.read(start, end));
            assembler.assemble(end - start);
            batchStart = start;
        }
        if (rows == null) {
            return whole;
        }
        picked.ensureCapacity(count);
        return picked.gather(whole, rows, count);
    }
}
