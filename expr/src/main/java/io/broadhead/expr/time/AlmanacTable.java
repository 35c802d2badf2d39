package io.broadhead.expr.time;

import io.broadhead.expr.body.Almanac;
import io.broadhead.expr.body.Calendars;
import io.broadhead.expr.body.Weeks;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;

/// The table that [Almanac] reads, which is made when it is first needed.
public final class AlmanacTable {
    private static final int DAYS = (int) Calendars.DAYS_PER_ERA;
    private static final byte[] TABLE = build();

    private AlmanacTable() {}

    /// It is shared, and must not be changed.
    public static byte[] bytes() {
        return TABLE;
    }

    public static long entry(long day) {
        return Almanac.entry(TABLE, day);
    }

    /// One more entry follows the last, since they are read eight bytes at a time.
    private static byte[] build() {
        int[] entries = new int[DAYS + 1];
        // Years of one length that start on one weekday differ only in their number and their first ISO week.
        Map<Long, int[]> kinds = new HashMap<>();
        for (int year = 0, at = 0; at < DAYS; year++) {
            long number = (long) Almanac.FIRST_YEAR + year;
            long kind = 4 * Weeks.dayOfWeek(Almanac.FIRST_DAY + at, Weeks.MONDAY)
                    + (Calendars.isLeapYear(number) ? 1 : Calendars.isLeapYear(number - 1) ? 2 : 0);
            for (int entry : kinds.computeIfAbsent(kind, _ -> entriesOf(number))) {
                entries[at++] = entry | (year << Almanac.YEAR);
            }
        }
        ByteBuffer table = ByteBuffer.allocate(Integer.BYTES * entries.length).order(ByteOrder.LITTLE_ENDIAN);
        table.asIntBuffer().put(entries);
        return table.array();
    }

    private static int[] entriesOf(long year) {
        long first = Calendars.day(year, 1, 1);
        int[] entries = new int[(int) (Calendars.day(year + 1, 1, 1) - first)];
        long thisYear = Weeks.firstDay(year, 1, Weeks.MONDAY, Weeks.MAJORITY);
        long lastYear = Weeks.firstDay(year - 1, 1, Weeks.MONDAY, Weeks.MAJORITY);
        long nextYear = Weeks.firstDay(year + 1, 1, Weeks.MONDAY, Weeks.MAJORITY);
        for (int month = 1, at = 0; month <= 12; month++) {
            int length = (int) Calendars.monthLength(year, month);
            for (int dayOfMonth = 1; dayOfMonth <= length; dayOfMonth++) {
                long day = first + at;
                int intoWeeks = (int) (day - (day < thisYear ? lastYear : day < nextYear ? thisYear : nextYear));
                entries[at++] = (dayOfMonth << Almanac.DAY_OF_MONTH)
                        | (month << Almanac.MONTH)
                        | (length << Almanac.DAYS_IN_MONTH)
                        | ((intoWeeks % 7 + 1) << Almanac.WEEKDAY)
                        | ((intoWeeks / 7 + 1) << Almanac.ISO_WEEK);
            }
        }
        return entries;
    }
}
