package io.broadhead.engine.column;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import io.broadhead.expr.DataType;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/// Copies little-endian values from memory into a [Vec]. Generated kernels see only arrays, so these few loops are the
/// ones that must be hot before off-heap access is fast.
///
/// Each method reads element `start + rows[i]`, or `start + i` if `rows` is null.
public final class Loads {
    private Loads() {}

    /// Reads values that lie in the vector's own [Layout], which has a fixed width.
    public static void fixed(MemorySegment values, long start, int @Nullable [] rows, int count, Vec out) {
        int[] ints = out.ints();
        boolean signed = out.type() instanceof DataType.Int integer && integer.signed();
        switch (out.layout()) {
            case BIT -> bits(values, start, rows, count, ints);
            case BYTE -> bytes(values, start, rows, count, signed ? -1 : 0xFF, ints);
            case SHORT -> shorts(values, start, rows, count, signed ? -1 : 0xFFFF, ints);
            case INT -> ints(values, start, rows, count, ints);
            case LONG -> longs(values, start, rows, count, out.longs());
            case WIDE -> pairs(values, start, rows, count, out.longs(), out.highs());
            case VIEW, LIST, STRUCT -> throw new IllegalArgumentException(out.type() + " has no fixed width");
        }
    }

    private static int row(int @Nullable [] rows, int i) {
        return rows == null ? i : rows[i];
    }

    private static void bits(MemorySegment values, long start, int @Nullable [] rows, int count, int[] out) {
        byte[] marks = new byte[count];
        Bitmaps.unpack(values, start, rows, count, marks);
        for (int i = 0; i < count; i++) {
            out[i] = marks[i];
        }
    }

    private static void bytes(MemorySegment values, long start, int @Nullable [] rows, int count, int mask, int[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = values.get(JAVA_BYTE, start + row(rows, i)) & mask;
        }
    }

    private static void shorts(
            MemorySegment values, long start, int @Nullable [] rows, int count, int mask, int[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = values.get(JAVA_SHORT_UNALIGNED, 2 * (start + row(rows, i))) & mask;
        }
    }

    public static void ints(MemorySegment values, long start, int @Nullable [] rows, int count, int[] out) {
        if (rows == null) {
            MemorySegment.copy(values, JAVA_INT_UNALIGNED, 4 * start, out, 0, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            out[i] = values.get(JAVA_INT_UNALIGNED, 4 * (start + rows[i]));
        }
    }

    public static void longs(MemorySegment values, long start, int @Nullable [] rows, int count, long[] out) {
        if (rows == null) {
            MemorySegment.copy(values, JAVA_LONG_UNALIGNED, 8 * start, out, 0, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            out[i] = values.get(JAVA_LONG_UNALIGNED, 8 * (start + rows[i]));
        }
    }

    private static void pairs(
            MemorySegment values, long start, int @Nullable [] rows, int count, long[] lows, long[] highs) {
        for (int i = 0; i < count; i++) {
            long at = 16 * (start + row(rows, i));
            lows[i] = values.get(JAVA_LONG_UNALIGNED, at);
            highs[i] = values.get(JAVA_LONG_UNALIGNED, at + 8);
        }
    }

    static void spans(
            MemorySegment offsets, MemorySegment sizes, long start, int @Nullable [] rows, int count, long[] out) {
        if (rows == null) {
            spans(offsets.asSlice(4 * start), sizes.asSlice(4 * start), count, out);
            return;
        }
        for (int i = 0; i < count; i++) {
            long at = 4 * (start + rows[i]);
            out[i] = Vec.span(offsets.get(JAVA_INT_UNALIGNED, at), sizes.get(JAVA_INT_UNALIGNED, at));
        }
    }

    private static void spans(MemorySegment offsets, MemorySegment sizes, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = Vec.span(offsets.getAtIndex(JAVA_INT_UNALIGNED, i), sizes.getAtIndex(JAVA_INT_UNALIGNED, i));
        }
    }
}
