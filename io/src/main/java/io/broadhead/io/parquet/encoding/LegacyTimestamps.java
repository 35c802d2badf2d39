package io.broadhead.io.parquet.encoding;

import io.broadhead.expr.DataType;
import io.broadhead.expr.TimeUnit;
import io.broadhead.io.bytes.LittleEndian;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.rows.Validation;

/// `INT96`: nanoseconds into a day, then a Julian day.
final class LegacyTimestamps {
    private static final long SECONDS_PER_DAY = 86_400;
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;

    private LegacyTimestamps() {}

    static long read(byte[] bytes, int offset, DataType.Timestamp type) {
        long perDay = SECONDS_PER_DAY * type.unit().perSecond();
        long time = Math.floorDiv(
                LittleEndian.getLong(bytes, offset),
                TimeUnit.NANOSECOND.perSecond() / type.unit().perSecond());
        long day = LittleEndian.getInt(bytes, offset + Long.BYTES);
        try {
            if (type.unit() == TimeUnit.MICROSECOND) {
                // Spark lets the move from 1970 to Julian days wrap for its last few thousand years, so the move back
                // wraps too.
                return Math.addExact(Math.multiplyExact(day, perDay), time) - JULIAN_DAY_OF_1970 * perDay;
            }
            // The earliest day starts before the earliest timestamp, so such days are counted from their ends.
            long borrowed = day < JULIAN_DAY_OF_1970 ? 1 : 0;
            return Math.addExact(
                    Math.multiplyExact(day - JULIAN_DAY_OF_1970 + borrowed, perDay),
                    Math.subtractExact(time, borrowed * perDay));
        } catch (ArithmeticException _) {
            throw type.unit() == TimeUnit.NANOSECOND
                    ? new Unreadable(
                            "an INT96 timestamp lies beyond what nanoseconds can count; read it as microseconds")
                    : Validation.misfit(type);
        }
    }
}
