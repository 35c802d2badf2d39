package io.broadhead.engine.sort;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import java.lang.foreign.MemorySegment;

/// Values of 4, 8 or 16 bytes, which move as they are: a code stays a code, and a string's text stays where it is.
record Slots(MemorySegment bytes, int width) {
    /// The bytes of each of a chunk's values, or 0 if they are not slots.
    static int width(DataType type, Chunk chunk) {
        Layout layout = chunk.codebook() == null ? Layout.of(type) : Layout.INT;
        return switch (layout) {
            case INT, LONG, WIDE, VIEW -> (int) layout.bytes(1);
            case BIT, BYTE, SHORT, LIST, STRUCT -> 0;
        };
    }

    static Slots of(Chunk chunk, int width) {
        return new Slots(chunk.values(), width).from(chunk.offset());
    }

    Slots from(int row) {
        return new Slots(bytes.asSlice((long) width * row), width);
    }

    void fill(Slots source, int count) {
        MemorySegment.copy(source.bytes, 0, bytes, 0, (long) width * count);
    }

    /// Copies the slots at `rows[from]` up to `rows[to]` to the start of `out`, with zeros for each [Gather#NULL].
    void pick(int[] rows, int from, int to, Slots out) {
        switch (width) {
            case Integer.BYTES -> pickInts(rows, from, to - from, out.bytes);
            case Long.BYTES -> pickLongs(rows, from, to - from, out.bytes);
            default -> pickPairs(rows, from, to - from, out.bytes);
        }
    }

    private void pickInts(int[] rows, int from, int count, MemorySegment out) {
        for (int i = 0; i < count; i++) {
            int row = rows[from + i];
            out.setAtIndex(JAVA_INT_UNALIGNED, i, row < 0 ? 0 : bytes.get(JAVA_INT_UNALIGNED, 4L * row));
        }
    }

    private void pickLongs(int[] rows, int from, int count, MemorySegment out) {
        for (int i = 0; i < count; i++) {
            int row = rows[from + i];
            out.setAtIndex(JAVA_LONG_UNALIGNED, i, row < 0 ? 0 : bytes.get(JAVA_LONG_UNALIGNED, 8L * row));
        }
    }

    private void pickPairs(int[] rows, int from, int count, MemorySegment out) {
        for (int i = 0; i < count; i++) {
            int row = rows[from + i];
            long low = row < 0 ? 0 : bytes.get(JAVA_LONG_UNALIGNED, 16L * row);
            long high = row < 0 ? 0 : bytes.get(JAVA_LONG_UNALIGNED, 16L * row + 8);
            out.set(JAVA_LONG_UNALIGNED, 16L * i, low);
            out.set(JAVA_LONG_UNALIGNED, 16L * i + 8, high);
        }
    }
}
