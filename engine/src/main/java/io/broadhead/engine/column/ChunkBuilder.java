package io.broadhead.engine.column;

import io.broadhead.engine.memory.Block;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import io.broadhead.expr.LimitException;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/// Copies vectors into the growing buffers of one chunk. It keeps the validity, and a subclass keeps the
/// values.
abstract sealed class ChunkBuilder permits FlatChunkBuilder, ListChunkBuilder, StructChunkBuilder {
    final MemoryBudget memory;
    private int capacity;
    private int length;
    private @Nullable Block validity;

    ChunkBuilder(MemoryBudget memory, int capacity) {
        this.memory = memory;
        this.capacity = capacity;
    }

    /// A builder that shares the dictionaries and the stored elements of `like`, and so accepts only vectors
    /// that have the same. Without `like` it copies everything, from any vector.
    static ChunkBuilder of(DataType type, @Nullable Vec like, MemoryBudget memory, int capacity) {
        return switch (Layout.stored(type)) {
            case DataType.ListOf list ->
                new ListChunkBuilder(list, like == null ? null : like.elements().stored(), memory, capacity);
            case DataType.StructOf struct -> new StructChunkBuilder(struct, like, memory, capacity);
            default -> new FlatChunkBuilder(type, like, memory, capacity);
        };
    }

    final int length() {
        return length;
    }

    /// Whether these rows belong in this chunk rather than in a new one.
    abstract boolean accepts(Vec vec, int count);

    final void append(Vec vec, int count) {
        if (count > capacity - length) {
            if (count > ColumnBuilder.MOST_CHUNK_ROWS - length) {
                throw new LimitException("one batch of lists may hold " + ColumnBuilder.MOST_CHUNK_ROWS + " elements");
            }
            capacity = Math.clamp(4L * capacity, length + count, ColumnBuilder.MOST_CHUNK_ROWS);
            validity = validity == null ? null : resized(validity, Layout.BIT, capacity);
            grow(capacity);
        }
        appendValidity(vec.validity(), count);
        appendValues(vec, count);
        length += count;
    }

    abstract void grow(int rows);

    final Block resized(Block buffer, Layout layout, int rows) {
        return buffer.resize(layout.bytes(rows), layout.bytes(length));
    }

    /// Writes the rows from [#length] on, for which there is room.
    abstract void appendValues(Vec vec, int count);

    private void appendValidity(byte @Nullable [] valid, int count) {
        if (validity == null && valid != null && Bitmaps.hasZero(valid, count)) {
            validity = memory.allocate(Layout.BIT.bytes(capacity));
            Bitmaps.set(validity.segment(), 0, length);
        }
        if (validity != null && valid == null) {
            Bitmaps.set(validity.segment(), length, count);
        } else if (validity != null && valid != null) {
            Bitmaps.pack(valid, count, validity.segment(), length);
        }
    }

    final Chunk finish() {
        return finish(validity == null ? null : validity.share(Layout.BIT.bytes(length)));
    }

    abstract Chunk finish(@Nullable MemorySegment validBits);
}
