package io.broadhead.io.text;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Calendars;
import io.broadhead.expr.body.TimeScans;
import io.broadhead.io.bytes.LittleEndian;
import java.util.stream.IntStream;

/// Reads the dates and times that programs write, in tight loops. Each replaces spans from `from` on by their values
/// while they are so written, and gives the first row that is not. [Moment] reads all others.
public final class UsualTimes {
    private static final int DATE_BYTES = 10;
    private static final int DATE_AND_CLOCK_BYTES = 19;
    private static final long DASH_BYTES = 0xFF0000FF00000000L;
    private static final long DASHES = 0x2D00002D00000000L;
    private static final int NO_DAY = Integer.MIN_VALUE;

    /// Any unit can count a time in these years.
    private static final int FIRST_YEAR = 1900;

    private static final int YEARS = 256;

    /// The first day of each of their months, and of the month after.
    private static final int[] MONTH_STARTS = IntStream.rangeClosed(0, 12 * YEARS)
            .map(month -> (int) Calendars.day(FIRST_YEAR + month / 12, 1 + month % 12, 1))
            .toArray();

    private UsualTimes() {}

    /// `YYYY-MM-DD`, as its day times `perDay`.
    public static int readDates(byte[] text, long[] words, int from, int count, long perDay) {
        for (int row = from; row < count; row++) {
            int day = day(text, Vec.offset(words[row]));
            if (day == NO_DAY || Vec.length(words[row]) != DATE_BYTES) {
                return row;
            }
            words[row] = day * perDay;
        }
        return count;
    }

    /// That, a `T` or a space, `hh:mm:ss`, any fraction that the type can hold, and an offset just if it has a zone.
    public static int readTimestamps(byte[] text, long[] words, int from, int count, DataType.Timestamp type) {
        long perSecond = type.unit().perSecond();
        long tick = Moment.NANOS_PER_SECOND / perSecond;
        boolean zoned = type.zone() != null;
        for (int row = from; row < count; row++) {
            int offset = Vec.offset(words[row]);
            int length = Vec.length(words[row]);
            int day = day(text, offset);
            if (day == NO_DAY || length < DATE_AND_CLOCK_BYTES || text[offset + DATE_AND_CLOCK_BYTES - 3] != ':') {
                return row;
            }
            long clock =
                    TimeScans.isoTime(text, offset, length, TimeScans.isoSeparator(text, offset, length, DATE_BYTES));
            long end = zoned ? TimeScans.utcOffset(text, offset, length, clock) : clock;
            long ticks = TimeScans.value(clock) / tick;
            if (!TimeScans.atEnd(length, end) || ticks * tick != TimeScans.value(clock)) {
                return row;
            }
            long midnight = (long) day * Calendars.SECONDS_PER_DAY - (zoned ? TimeScans.value(end) : 0);
            words[row] = midnight * perSecond + ticks;
        }
        return count;
    }

    private static int day(byte[] text, int offset) {
        long head = LittleEndian.getLong(text, offset);
        long tail = LittleEndian.getLong(text, offset + 2);
        long values = ((head & 0xFFFFFFFFL) | (head >>> 8 & 0xFFFF00000000L) | (tail & 0xFFFFL << 48)) ^ Digits.ZEROS;
        long pairs = Digits.pairs(values);
        int year = 100 * (char) pairs + (char) (pairs >>> 16) - FIRST_YEAR;
        int month = (char) (pairs >>> 32) - 1;
        int day = (int) (pairs >>> 48) - 1;
        if ((Digits.others(values) | ((head & DASH_BYTES) ^ DASHES)) != 0
                || ((year & -YEARS) | (month | (11 - month) | day) >> 31) != 0) {
            return NO_DAY;
        }
        int found = MONTH_STARTS[12 * year + month] + day;
        return found < MONTH_STARTS[12 * year + month + 1] ? found : NO_DAY;
    }
}
