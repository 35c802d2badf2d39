package io.broadhead.engine.column;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;

/// Copies a [Vec]'s values into memory, as [Loads] reads them.
public final class Stores {
    private Stores() {}

    /// Writes the first `count` rows as the elements from `start` on, in a layout of a fixed number of bytes.
    public static void fixed(Vec vec, int count, Layout layout, MemorySegment out, long start) {
        switch (layout) {
            case BYTE -> bytes(vec.ints(), count, out.asSlice(start));
            case SHORT -> shorts(vec.ints(), count, out.asSlice(2 * start));
            case INT -> MemorySegment.copy(vec.ints(), 0, out, JAVA_INT_UNALIGNED, 4 * start, count);
            case LONG -> MemorySegment.copy(vec.longs(), 0, out, JAVA_LONG_UNALIGNED, 8 * start, count);
            case WIDE -> pairs(vec.longs(), vec.highs(), count, out.asSlice(16 * start));
            case BIT, VIEW, LIST, STRUCT -> throw new IllegalArgumentException(layout + " is not whole words");
        }
    }

    private static void bytes(int[] values, int count, MemorySegment out) {
        for (int i = 0; i < count; i++) {
            out.set(JAVA_BYTE, i, (byte) values[i]);
        }
    }

    private static void shorts(int[] values, int count, MemorySegment out) {
        for (int i = 0; i < count; i++) {
            out.setAtIndex(JAVA_SHORT_UNALIGNED, i, (short) values[i]);
        }
    }

    private static void pairs(long[] lows, long[] highs, int count, MemorySegment out) {
        for (int i = 0; i < count; i++) {
            out.set(JAVA_LONG_UNALIGNED, 16L * i, lows[i]);
            out.set(JAVA_LONG_UNALIGNED, 16L * i + 8, highs[i]);
        }
    }

    /// Zeros those of `count` elements from `start` on whose bit is clear.
    public static void zeroUnless(long[] bits, int count, Layout layout, MemorySegment out, long start) {
        MemorySegment rows = out.asSlice(layout.bytes(start));
        for (int first = 0; first < count; first += Long.SIZE) {
            long clear = ~bits[first / Long.SIZE] & -1L >>> -Math.min(Long.SIZE, count - first);
            for (; clear != 0; clear &= clear - 1) {
                zero(layout, rows, first + Long.numberOfTrailingZeros(clear));
            }
        }
    }

    private static void zero(Layout layout, MemorySegment out, int row) {
        if (layout == Layout.LONG) {
            out.setAtIndex(JAVA_LONG_UNALIGNED, row, 0);
        } else if (layout == Layout.INT) {
            out.setAtIndex(JAVA_INT_UNALIGNED, row, 0);
        } else {
            out.asSlice(layout.bytes(row), layout.bytes(1)).fill((byte) 0);
        }
    }
}
