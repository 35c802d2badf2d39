package io.broadhead.io.ipc;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.io.bytes.Unreadable;
import org.jspecify.annotations.Nullable;

/// Loads the spans of one Arrow array of lists. Its elements are checked and stored once, and all its rows
/// share them.
final class ListReader implements AutoCloseable {
    private final ArrowField.Lists storage;
    private final BodyBuffers buffers;
    private final MemoryBudget memory;
    private final Chunk elements;

    ListReader(ArrowField.Lists storage, BodyBuffers buffers, StoredBatch.Array child, MemoryBudget budget) {
        if (child.rows() > ColumnBuilder.MOST_CHUNK_ROWS) {
            throw Unreadable.unsupported("a record batch whose lists have " + child.rows() + " elements");
        }
        this.storage = storage;
        this.buffers = buffers;
        this.memory = budget.child();
        try (ArrayReader reader = new ArrayReader(child, budget)) {
            ColumnBuilder column = new ColumnBuilder(child.field().type(), memory, child.rows());
            for (int start = 0; start < child.rows(); start += Batch.MAX_ROWS) {
                int count = Math.min(Batch.MAX_ROWS, child.rows() - start);
                column.append(reader.load(start, null, count), count);
            }
            this.elements = column.finish().contiguous(memory);
        }
    }

    /// Sets the spans of a vector that has its nulls already.
    void load(int start, int @Nullable [] rows, int count, Vec out) {
        out.elements().pointAt(elements);
        for (int i = 0; i < count; i++) {
            out.longs()[i] = out.isNull(i) ? 0 : span((long) start + (rows == null ? i : rows[i]));
        }
    }

    private long span(long row) {
        int width = storage.width();
        Unreadable.check(
                !storage.views() || buffers.get(2).byteSize() >= (row + 1) * width,
                "a buffer is too short for its rows");
        long from = buffers.integer(1, row, width);
        long size = storage.views() ? buffers.integer(2, row, width) : buffers.integer(1, row + 1, width) - from;
        Unreadable.check(
                from >= 0 && size >= 0 && size <= elements.length() - from, "a list lies outside its elements");
        return Vec.span((int) from, (int) size);
    }

    @Override
    public void close() {
        memory.close();
    }
}
