package io.broadhead.engine.column;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import io.broadhead.engine.memory.Block;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/// Builds a chunk of lists. Where their elements are stored already, it writes only the spans.
final class ListChunkBuilder extends ChunkBuilder {
    private final DataType elementType;
    private final @Nullable Chunk shared;
    private final ElementCursor cursor;
    private @Nullable ChunkBuilder copies;
    private Block offsets;
    private Block sizes;

    ListChunkBuilder(DataType.ListOf type, @Nullable Chunk shared, MemoryBudget memory, int capacity) {
        super(memory, capacity);
        this.elementType = type.element();
        this.shared = shared;
        this.cursor = new ElementCursor(elementType);
        this.offsets = memory.allocate(Layout.INT.bytes(capacity));
        this.sizes = memory.allocate(Layout.INT.bytes(capacity));
    }

    @Override
    boolean accepts(Vec vec, int count) {
        return shared != null
                ? shared.equals(vec.elements().stored())
                : copies().length() + ElementCursor.total(vec, null, count) <= ColumnBuilder.MOST_CHUNK_ROWS;
    }

    private ChunkBuilder copies() {
        if (copies == null) {
            copies = ChunkBuilder.of(elementType, null, memory, 0);
        }
        return copies;
    }

    @Override
    void grow(int rows) {
        offsets = resized(offsets, Layout.INT, rows);
        sizes = resized(sizes, Layout.INT, rows);
    }

    @Override
    void appendValues(Vec vec, int count) {
        long[] spans = vec.longs();
        int next = shared == null ? copies().length() : 0;
        for (int i = 0; i < count; i++) {
            long row = (long) length() + i;
            offsets.segment().setAtIndex(JAVA_INT_UNALIGNED, row, shared == null ? next : Vec.offset(spans[i]));
            sizes.segment().setAtIndex(JAVA_INT_UNALIGNED, row, Vec.length(spans[i]));
            next += Vec.length(spans[i]);
        }
        if (shared == null) {
            for (cursor.start(vec, null, count); cursor.next(); ) {
                copies().append(cursor.values(), cursor.size());
            }
        }
    }

    @Override
    Chunk finish(@Nullable MemorySegment validBits) {
        long bytes = Layout.INT.bytes(length());
        return Chunk.ofLists(
                length(),
                validBits,
                offsets.share(bytes),
                sizes.share(bytes),
                shared == null ? copies().finish() : shared);
    }
}
