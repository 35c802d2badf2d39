package io.broadhead.io.parquet.encoding;

import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.io.bytes.ByteCursor;
import io.broadhead.io.bytes.LittleEndian;
import io.broadhead.io.rows.Validation;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/// Plain values that all have one width.
final class FixedWidthDecoder implements ValueDecoder {
    private static final long MICROS_PER_DAY = 86_400_000_000L;
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;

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
            default -> readDecimals(first, rows, count, out);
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

    /// Nanoseconds into a day, then a Julian day. Spark lets the move from 1970 to Julian days wrap for its
    /// last few thousand years, so the move back wraps too.
    private void readLegacyTimestamps(int first, int @Nullable [] rows, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            int value = at(first, rows, i);
            long micros = Math.floorDiv(LittleEndian.getLong(bytes, value), 1000);
            try {
                long day = Math.multiplyExact(LittleEndian.getInt(bytes, value + Long.BYTES), MICROS_PER_DAY);
                out[i] = Math.addExact(day, micros) - JULIAN_DAY_OF_1970 * MICROS_PER_DAY;
            } catch (ArithmeticException _) {
                throw Validation.misfit(stored.type());
            }
        }
    }

    private void readDecimals(int first, int @Nullable [] rows, int count, Vec out) {
        if (width <= Long.BYTES && out.layout() == Layout.LONG) {
            long[] values = out.longs();
            for (int i = 0; i < count; i++) {
                values[i] = BigEndianDecimals.word(bytes, at(first, rows, i), width);
            }
            return;
        }
        for (int i = 0; i < count; i++) {
            BigEndianDecimals.read(bytes, at(first, rows, i), width, out, i);
        }
    }
}
