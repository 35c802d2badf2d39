package io.broadhead.expr.body;

/// Looks up the fields of a day, which takes a third of the time that computing them does.
///
/// The table has a 32-bit entry for each day of the 400 years from 1800, after which the calendar repeats. An entry
/// holds each field from the bit that is named after it up to the next.
public final class Almanac {
    public static final int FIRST_YEAR = 1800;
    public static final long FIRST_DAY = -62_091;

    public static final int DAY_OF_MONTH = 0;
    public static final int MONTH = 5;
    public static final int DAYS_IN_MONTH = 9;
    public static final int WEEKDAY = 14;
    public static final int ISO_WEEK = 17;
    public static final int YEAR = 23;

    private static final int SHORTEST_MONTH = 28;

    private Almanac() {}

    /// A day's entry, with its whole year.
    public static long entry(byte[] table, long day) {
        long index = day - FIRST_DAY;
        return Integers.lessUnsigned(index, Calendars.DAYS_PER_ERA) ? stored(table, index) : distant(table, index);
    }

    private static long stored(byte[] table, long index) {
        return (Bytes.word(table, Integer.BYTES * (int) index) & 0xFFFF_FFFFL) + ((long) FIRST_YEAR << YEAR);
    }

    private static long distant(byte[] table, long index) {
        return stored(table, Ticks.rest(index, Calendars.DAYS_PER_ERA))
                + ((400 * Ticks.wholes(index, Calendars.DAYS_PER_ERA)) << YEAR);
    }

    private static long field(long entry, int from, int to) {
        return (entry >> from) & ((1L << (to - from)) - 1);
    }

    public static long year(long entry) {
        return entry >> YEAR;
    }

    public static long quarter(long entry) {
        return ((month(entry) + 2) * 11) >> 5;
    }

    public static long month(long entry) {
        return field(entry, MONTH, DAYS_IN_MONTH);
    }

    /// The month as [Calendars] counts them.
    public static long months(long entry) {
        return 12 * year(entry) + month(entry) - 1;
    }

    public static long dayOfMonth(long entry) {
        return field(entry, DAY_OF_MONTH, MONTH);
    }

    public static long daysInMonth(long entry) {
        return field(entry, DAYS_IN_MONTH, WEEKDAY);
    }

    /// From 1 for Monday to 7 for Sunday.
    public static long weekday(long entry) {
        return field(entry, WEEKDAY, ISO_WEEK);
    }

    public static long isoWeek(long entry) {
        return field(entry, ISO_WEEK, YEAR);
    }

    /// The same day of a later or earlier month, or that month's last.
    public static long addMonths(long entry, long count) {
        long month = months(entry) + count;
        long day = Calendars.firstDay(month) + dayOfMonth(entry);
        return (dayOfMonth(entry) > SHORTEST_MONTH ? Math.min(day, Calendars.firstDay(month + 1)) : day) - 1;
    }
}
