package io.broadhead.io.ipc;

import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import io.broadhead.io.bytes.Unreadable;
import org.jspecify.annotations.Nullable;

/// Loads the spans of one Arrow array of lists or maps. Its elements are checked and stored once, and all its rows
/// share them.
final class ListReader implements ArrayReader.Loader {
    private final Storage storage;
    private final BodyBuffers buffers;
    private final MemoryBudget memory;
    private final Chunk elements;

    ListReader(StoredBatch.Array array, BodyBuffers buffers, MemoryBudget budget) {
        this.storage = array.field().storage();
        this.buffers = buffers;
        this.memory = budget.child();
        this.elements = ArrayReader.readAll(array.children().getFirst(), budget, memory);
        Unreadable.check(
                !(array.field().type().decoded() instanceof DataType.MapOf)
                        || elements.children().getFirst().nullCount() == 0,
                "a map has a null key");
    }

    @Override
    public void load(int start, int @Nullable [] rows, int count, Vec out) {
        out.elements().pointAt(elements);
        for (int i = 0; i < count; i++) {
            out.longs()[i] = out.isNull(i) ? 0 : span(ArrayReader.row(start, rows, i));
        }
    }

    private long span(long row) {
        if (storage instanceof Storage.Lists(int width, boolean views)) {
            long from = buffers.integer(1, row, width);
            return span(from, views ? buffers.integer(2, row, width) : buffers.integer(1, row + 1, width) - from);
        }
        int size = ((Storage.FixedLists) storage).size();
        return span(row * size, size);
    }

    private long span(long from, long size) {
        Unreadable.check(
                from >= 0 && size >= 0 && size <= elements.length() - from, "a list lies outside its elements");
        return Vec.span((int) from, (int) size);
    }

    @Override
    public void close() {
        memory.close();
    }
}
