package io.broadhead.io.parquet.encoding;

import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Intervals;
import io.broadhead.io.bytes.ByteCursor;
import io.broadhead.io.bytes.LittleEndian;
import io.broadhead.io.rows.Validation;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/// Plain values that all have one width.
final class FixedWidthDecoder implements ValueDecoder {
    private static final long NANOS_PER_MILLI = 1_000_000;

    private final StoredType stored;
    private final byte[] bytes;
    private final int offset;
    private final int width;

    FixedWidthDecoder(StoredType stored, ByteCursor page, int count) {
        this.stored = stored;
        this.bytes = page.array();
        this.width = stored.width();
        this.offset = page.skip((long) count * width);
    }

    @Override
    public void read(int start, int @Nullable [] rows, int count, Vec out) {
        int first = offset + start * width;
        switch (stored.physical()) {
            case INT32, FLOAT -> {
                if (out.layout().inInts()) {
                    readInts(first, rows, count, out.ints());
                } else {
                    widenInts(first, rows, count, out.longs());
                }
            }
            case INT64, DOUBLE -> readLongs(first, rows, count, out.longs());
            case INT96 -> readLegacyTimestamps(first, rows, count, out.longs());
            default -> readArrays(first, rows, count, out);
        }
        Validation.check(out, count);
    }

    private int at(int first, int @Nullable [] rows, int i) {
        return first + width * (rows == null ? i : rows[i]);
    }

    private ByteBuffer view(int first, int count) {
        return ByteBuffer.wrap(bytes, first, count * width).order(ByteOrder.LITTLE_ENDIAN);
    }

    private void readInts(int first, int @Nullable [] rows, int count, int[] out) {
        if (rows == null) {
            view(first, count).asIntBuffer().get(out, 0, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            out[i] = LittleEndian.getInt(bytes, first + Integer.BYTES * rows[i]);
        }
    }

    private void readLongs(int first, int @Nullable [] rows, int count, long[] out) {
        if (rows == null) {
            view(first, count).asLongBuffer().get(out, 0, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            out[i] = LittleEndian.getLong(bytes, first + Long.BYTES * rows[i]);
        }
    }

    private void widenInts(int first, int @Nullable [] rows, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = LittleEndian.getInt(bytes, at(first, rows, i));
        }
    }

    private void readLegacyTimestamps(int first, int @Nullable [] rows, int count, long[] out) {
        DataType.Timestamp type = (DataType.Timestamp) stored.type();
        for (int i = 0; i < count; i++) {
            out[i] = LegacyTimestamps.read(bytes, at(first, rows, i), type);
        }
    }

    private void readArrays(int first, int @Nullable [] rows, int count, Vec out) {
        switch (out.type()) {
            case DataType.Binary _ -> {
                out.borrowText(bytes);
                for (int i = 0; i < count; i++) {
                    out.longs()[i] = Vec.span(at(first, rows, i), width);
                }
            }
            case DataType.Floating _ -> {
                for (int i = 0; i < count; i++) {
                    short half = (short) LittleEndian.getInt(bytes, at(first, rows, i));
                    out.ints()[i] = Float.floatToRawIntBits(Float.float16ToFloat(half));
                }
            }
            case DataType.MonthDayNano _ -> {
                for (int i = 0; i < count; i++) {
                    readInterval(at(first, rows, i), out, i);
                }
            }
            default -> readDecimals(first, rows, count, out);
        }
    }

    /// Months, days and milliseconds. The format calls them unsigned, and Arrow's writers store their signed ones as
    /// they are. Only milliseconds come to 2^31 in earnest.
    private void readInterval(int at, Vec out, int row) {
        int millis = LittleEndian.getInt(bytes, at + 2 * Integer.BYTES);
        boolean dayTime = stored.type().equals(DataType.INTERVAL_DAY_TIME);
        long low = Intervals.low((dayTime ? millis : Integer.toUnsignedLong(millis)) * NANOS_PER_MILLI);
        long high = Intervals.high(LittleEndian.getInt(bytes, at), LittleEndian.getInt(bytes, at + Integer.BYTES));
        if (dayTime
                ? !Intervals.isDayTime(low, high)
                : stored.type().equals(DataType.INTERVAL_MONTHS) && !Intervals.isMonths(low, high)) {
            throw Validation.misfit(stored.type());
        }
        out.setWords(row, low, high);
    }

    private void readDecimals(int first, int @Nullable [] rows, int count, Vec out) {
        if (width <= Long.BYTES && out.layout() == Layout.LONG) {
            long[] values = out.longs();
            for (int i = 0; i < count; i++) {
                values[i] = BigEndianDecimals.word(bytes, at(first, rows, i), width);
            }
            return;
        }
        out.clearText();
        for (int i = 0; i < count; i++) {
            BigEndianDecimals.read(bytes, at(first, rows, i), width, out, i);
        }
    }
}
