package io.broadhead.io.ipc;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Refined;
import io.broadhead.expr.body.Intervals;
import io.broadhead.io.bytes.ByteSink;
import io.broadhead.io.rows.Validation;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/// Converts the values of a fixed width that Arrow lays out otherwise than memory does.
final class PackedValues {
    private static final long MILLIS_PER_DAY = 86_400_000;
    private static final long NANOS_PER_MILLI = 1_000_000;

    private PackedValues() {}

    /// Sets a row, after [Vec#clearText], from the value at an index.
    static void read(Storage.Packed packed, MemorySegment values, long index, Vec out, int row) {
        int width = packed.width();
        long at = index * width;
        switch (packed.type()) {
            case Refined.Named.FLOAT16 ->
                out.ints()[row] = Float.floatToRawIntBits(Float.float16ToFloat(values.get(JAVA_SHORT_UNALIGNED, at)));
            case Refined.Named.DATE64 -> setExactly(out, row, Math.floorDiv(int64(values, at), MILLIS_PER_DAY));
            case Refined.Named.MONTHS -> setInterval(out, row, int32(values, at), 0, 0);
            case Refined.Named.DAY_TIME ->
                setInterval(out, row, 0, int32(values, at), int32(values, at + 4) * NANOS_PER_MILLI);
            case DataType.MonthDayNano _ ->
                setInterval(out, row, int32(values, at), int32(values, at + 4), int64(values, at + 8));
            case Refined.FixedBinary _ -> {
                int offset = out.claimText(width);
                BodyBuffers.copy(values, at, out.bytes(), offset, width);
                out.longs()[row] = Vec.span(offset, width);
            }
            case DataType.Decimal256 _ -> {
                int offset = out.claimText(width);
                for (int i = 0; i < width; i++) {
                    out.bytes()[offset + i] = values.get(JAVA_BYTE, at + width - 1 - i);
                }
                out.bytes()[offset] ^= Byte.MIN_VALUE;
                out.longs()[row] = Vec.span(offset, width);
            }
            default -> readInteger(values, at, width, out, row);
        }
    }

    /// The words beyond those that the vector keeps must only extend the sign.
    private static void readInteger(MemorySegment values, long at, int width, Vec out, int row) {
        long low = width == 4 ? int32(values, at) : int64(values, at);
        boolean wide = out.layout() == Layout.WIDE;
        long top = wide ? int64(values, at + 8) : low;
        for (int next = wide ? 16 : 8; next < width; next += 8) {
            if (int64(values, at + next) != top >> 63) {
                throw Validation.misfit(out.type());
            }
        }
        out.setWords(row, low, top);
    }

    private static void setExactly(Vec out, int row, long value) {
        out.setWords(row, value, 0);
        if (out.word(row) != value) {
            throw Validation.misfit(out.type());
        }
    }

    private static void setInterval(Vec out, int row, int months, int days, long nanos) {
        out.setWords(row, Intervals.low(nanos), Intervals.high(months, days));
    }

    private static int int32(MemorySegment values, long at) {
        return values.get(JAVA_INT_UNALIGNED, at);
    }

    private static long int64(MemorySegment values, long at) {
        return values.get(JAVA_LONG_UNALIGNED, at);
    }

    /// Adds a row's value, or zeros for a null.
    static void write(Storage.Packed packed, Vec vec, int row, ByteSink out) {
        int width = packed.width();
        if (vec.isNull(row)) {
            int at = out.claim(width);
            Arrays.fill(out.array(), at, at + width, (byte) 0);
            return;
        }
        switch (packed.type()) {
            case Refined.Named.FLOAT16 -> out.put(Float.floatToFloat16(Float.intBitsToFloat(vec.ints()[row])), width);
            case Refined.Named.DATE64 -> out.put(vec.word(row) * MILLIS_PER_DAY, width);
            case Refined.Named.MONTHS -> out.put(Intervals.months(vec.highs()[row]), width);
            case Refined.Named.DAY_TIME -> {
                out.put(Intervals.days(vec.highs()[row]), 4);
                out.put(Intervals.nanos(vec.word(row)) / NANOS_PER_MILLI, 4);
            }
            case DataType.MonthDayNano _ -> {
                out.put(Intervals.months(vec.highs()[row]), 4);
                out.put(Intervals.days(vec.highs()[row]), 4);
                out.put(Intervals.nanos(vec.word(row)), 8);
            }
            case Refined.FixedBinary _ -> out.put(vec.bytes(), Vec.offset(vec.spanAt(row)), width);
            case DataType.Decimal256 _ -> {
                int first = Vec.offset(vec.spanAt(row));
                for (int i = width - 1; i >= 0; i--) {
                    out.put(vec.bytes()[first + i] ^ (i == 0 ? Byte.MIN_VALUE : 0), 1);
                }
            }
            default -> writeInteger(vec, row, width, out);
        }
    }

    /// Adds a row's one or two words in `width` bytes, with their sign extended.
    static void writeInteger(Vec vec, int row, int width, ByteSink out) {
        long high = vec.layout() == Layout.WIDE ? vec.highs()[row] : vec.word(row) >> 63;
        out.put(vec.word(row), Math.min(width, 8));
        for (int next = 8; next < width; next += 8) {
            out.put(next == 8 ? high : high >> 63, 8);
        }
    }
}
