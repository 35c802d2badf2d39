package io.broadhead.io.ipc;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Loads;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.rows.Validation;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Loads rows of one Arrow array. It checks what it loads, and zeros the slots of nulls, which may hold anything.
final class ArrayReader implements AutoCloseable {
    /// Loads one kind of storage into a vector that has the nulls of the array's own bitmap.
    interface Loader extends AutoCloseable {
        void load(int start, int @Nullable [] rows, int count, Vec out);

        @Override
        default void close() {}
    }

    private final StoredBatch.Array array;
    private final BodyBuffers buffers;
    private final Vec out;
    private final boolean masked;
    private final Loader loader;

    ArrayReader(StoredBatch.Array array, MemoryBudget memory) {
        Storage storage = array.field().storage();
        this.array = array;
        this.buffers = new BodyBuffers(array, memory);
        this.out = new Vec(array.field().type(), 1);
        this.masked = storage.hasValidity() && array.nullCount() > 0;
        checkBuffers(storage);
        this.loader = switch (storage) {
            case Storage.Nulls _ -> (_, _, count, vec) -> Arrays.fill(vec.allowNulls(), 0, count, (byte) 0);
            case Storage.Direct _ -> this::loadDirect;
            case Storage.Packed packed -> unpacking(packed);
            case Storage.Offsets _, Storage.Views _ -> new StringReader(array, buffers);
            case Storage.Coded coded -> lookingUp(new Vec(coded.indices(), 1));
            case Storage.Lists _, Storage.FixedLists _ -> new ListReader(array, buffers, memory);
            case Storage.Structs _ -> new StructReader(array, memory);
            case Storage.Unions(DataType.UnionOf type) -> new UnionReader(type, array, buffers, memory);
            case Storage.Runs _ -> new RunReader(array, memory);
        };
    }

    private void checkBuffers(Storage storage) {
        List<Long> needed = storage.leastBytes(array.rows());
        for (int i = 0; i < needed.size(); i++) {
            Unreadable.check(buffers.get(i).byteSize() >= needed.get(i), "a buffer is too short for its rows");
        }
        if (storage.hasValidity()) {
            long valid = buffers.get(0).byteSize() == 0 ? array.rows() : Bitmaps.count(buffers.get(0), 0, array.rows());
            Unreadable.check(valid == array.rows() - array.nullCount(), "a column's nulls differ from its null count");
        }
    }

    /// The rows `start + rows[i]`, or `start + i` if `rows` is null. The vector is valid until the next call.
    Vec load(int start, int @Nullable [] rows, int count) {
        out.ensureCapacity(count);
        if (masked) {
            Bitmaps.unpack(buffers.get(0), start, rows, count, out.allowNulls());
        } else {
            out.noNulls();
        }
        loader.load(start, rows, count, out);
        return out;
    }

    static int row(int start, int @Nullable [] rows, int index) {
        return start + (rows == null ? index : rows[index]);
    }

    /// All of an array's rows, in one chunk that lives in `kept`.
    static Chunk readAll(StoredBatch.Array array, MemoryBudget scratch, MemoryBudget kept) {
        if (array.rows() > ColumnBuilder.MOST_CHUNK_ROWS) {
            throw Unreadable.unsupported("a record batch whose lists or runs have " + array.rows() + " elements");
        }
        try (ArrayReader reader = new ArrayReader(array, scratch)) {
            ColumnBuilder column = new ColumnBuilder(array.field().type(), kept, array.rows());
            for (int start = 0; start < array.rows(); start += Batch.MAX_ROWS) {
                int count = Math.min(Batch.MAX_ROWS, array.rows() - start);
                column.append(reader.load(start, null, count), count);
            }
            return column.finish().contiguous(kept);
        }
    }

    private void loadDirect(int start, int @Nullable [] rows, int count, Vec vec) {
        Loads.fixed(buffers.get(1), start, buffers.listed(1, rows, count), count, vec);
        for (int i = 0; masked && i < count; i++) {
            if (vec.isNull(i)) {
                vec.setWords(i, 0, 0);
            }
        }
        Validation.check(vec, count);
    }

    private Loader lookingUp(Vec indices) {
        Entries entries = requireNonNull(array.dictionary()).as(out.type());
        return (start, rows, count, vec) -> {
            indices.ensureCapacity(count);
            Loads.fixed(buffers.get(1), start, buffers.listed(1, rows, count), count, indices);
            entries.lookUp(indices, count, vec);
        };
    }

    private Loader unpacking(Storage.Packed packed) {
        return (start, rows, count, vec) -> {
            vec.clearText();
            for (int i = 0; i < count; i++) {
                if (vec.isNull(i)) {
                    vec.setWords(i, 0, 0);
                } else {
                    int index = row(start, rows, i);
                    PackedValues.read(packed, buffers.get(1), index, vec, i);
                }
            }
            Validation.check(vec, count);
        };
    }

    @Override
    public void close() {
        buffers.close();
        loader.close();
    }
}
