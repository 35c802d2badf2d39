package io.broadhead.engine.column;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import io.broadhead.engine.memory.Block;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/// Builds a chunk of lists. Where their elements are stored already, it writes only the spans.
final class ListChunkBuilder extends ChunkBuilder {
    private static final int MOST_GUESSED = 1 << 20;

    private final DataType elementType;
    private final @Nullable Chunk shared;
    private final ElementCursor cursor;
    private @Nullable ChunkBuilder copies;
    private final int expectedRows;
    private int[] words = {};
    private Block offsets;
    private Block sizes;

    ListChunkBuilder(DataType.ListOf type, @Nullable Chunk shared, MemoryBudget memory, int capacity) {
        super(memory, capacity);
        this.elementType = type.element();
        this.shared = shared;
        this.expectedRows = capacity;
        this.cursor = new ElementCursor(elementType);
        this.offsets = memory.allocate(Layout.INT.bytes(capacity));
        this.sizes = memory.allocate(Layout.INT.bytes(capacity));
    }

    @Override
    boolean accepts(Vec vec, int count) {
        return shared != null
                ? shared.equals(vec.elements().stored())
                : copies(vec, count).length() + ElementCursor.total(vec, null, count) <= ColumnBuilder.MOST_CHUNK_ROWS;
    }

    /// It starts with room for the expected rows, if their lists are short and like these first ones.
    private ChunkBuilder copies(Vec vec, int count) {
        if (copies == null) {
            long guess = ElementCursor.total(vec, null, count) * expectedRows / Math.max(count, 1);
            copies = ChunkBuilder.of(elementType, null, memory, (int) Math.min(guess + guess / 8, MOST_GUESSED));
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
        int first = shared == null ? copies(vec, count).length() : 0;
        int total = 0;
        int displaced = 0;
        words = words.length < 2 * count ? new int[2 * count] : words;
        int[] both = words;
        boolean shares = shared != null;
        for (int i = 0; i < count; i++) {
            int length = Vec.length(spans[i]);
            both[i] = shares ? Vec.offset(spans[i]) : first + total;
            both[count + i] = length;
            displaced |= Elements.gap(spans[i], total);
            total += length;
        }
        long at = Layout.INT.bytes(length());
        MemorySegment.copy(words, 0, offsets.segment(), JAVA_INT_UNALIGNED, at, count);
        MemorySegment.copy(words, count, sizes.segment(), JAVA_INT_UNALIGNED, at, count);
        if (shared != null || total == 0) {
            return;
        }
        if (displaced == 0
                && vec.elements().held() instanceof Vec elements
                && !elements.layout().isNested()) {
            copies(vec, count).append(elements, total);
            return;
        }
        for (cursor.start(vec, null, count); cursor.next(); ) {
            copies(vec, count).append(cursor.values(), cursor.size());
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
                shared != null
                        ? shared
                        : (copies == null ? ChunkBuilder.of(elementType, null, memory, 0) : copies).finish());
    }
}
