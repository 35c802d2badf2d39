package io.broadhead.expr.body;

/// The proleptic Gregorian calendar. A day is counted from 1970, and so is a second.
public final class Calendars {
    public static final long SECONDS_PER_DAY = 86_400;

    /// The days in 400 years, after which the calendar repeats.
    public static final long DAYS_PER_ERA = 146_097;

    /// The days from March of the year 0 to 1970. With years that start in March, a leap day comes last.
    private static final long MARCH_OF_YEAR_0 = 719_468;

    private static final long MONTHS_BEFORE_1970 = 1970L * 12;

    private Calendars() {}

    /// The day of an instant on a clock that is `offset` seconds ahead.
    public static long localDay(long second, long offset) {
        return Math.floorDiv(second, SECONDS_PER_DAY)
                + Math.floorDiv(Math.floorMod(second, SECONDS_PER_DAY) + offset, SECONDS_PER_DAY);
    }

    public static long secondOfDay(long second, long offset) {
        return Math.floorMod(Math.floorMod(second, SECONDS_PER_DAY) + offset, SECONDS_PER_DAY);
    }

    /// The months from January of the year 0 to the one that holds a day.
    private static long months(long day) {
        long quarterDays = 4 * (day + MARCH_OF_YEAR_0) + 3;
        long century = Math.floorDiv(quarterDays, DAYS_PER_ERA);
        int inCentury = (int) (quarterDays - century * DAYS_PER_ERA) | 3;
        int sinceMarch = inCentury % 1461 >> 2;
        return century * 1200 + (inCentury / 1461 * 12 + (5 * sinceMarch + 2) / 153 + 2);
    }

    /// The first day of a month that is counted as by `months`.
    private static long firstDay(long months) {
        long year = Math.floorDiv(months - 2, 12L);
        long century = Math.floorDiv(year, 100L);
        long sinceMarch = (153 * (months - 2 - 12 * year) + 2) / 5;
        return 365 * year + (year >> 2) - century + (century >> 2) + sinceMarch - MARCH_OF_YEAR_0;
    }

    public static long year(long day) {
        return Math.floorDiv(months(day), 12L);
    }

    public static long quarter(long day) {
        return (month(day) + 2) / 3;
    }

    public static long month(long day) {
        return Math.floorMod(months(day), 12L) + 1;
    }

    public static long dayOfMonth(long day) {
        return day - firstDay(months(day)) + 1;
    }

    public static long dayOfYear(long day) {
        return day - firstDay(12 * year(day)) + 1;
    }

    /// From 1 for Monday to 7 for Sunday.
    public static long weekday(long day) {
        return Math.floorMod(day + 3, 7L) + 1;
    }

    public static long hour(long secondOfDay) {
        return secondOfDay / 3600;
    }

    public static long minute(long secondOfDay) {
        return secondOfDay / 60 % 60;
    }

    public static long second(long secondOfDay) {
        return secondOfDay % 60;
    }

    /// The same day of a later or earlier month, or that month's last.
    public static long addMonths(long day, long count) {
        long month = months(day);
        return Math.min(firstDay(month + count) + (day - firstDay(month)), firstDay(month + count + 1) - 1);
    }

    /// The first day of the period of `count` months, counted from 1970, that holds a day.
    public static long floorMonths(long day, long count) {
        long month = months(day);
        return firstDay(month - Math.floorMod(month - MONTHS_BEFORE_1970, count));
    }

    /// How far a value lies into its period, where periods of a positive `length` are counted from `origin`.
    public static long sincePeriodStart(long value, long origin, long length) {
        long into = Math.floorMod(value, length) - Math.floorMod(origin, length);
        return into < 0 ? into + length : into;
    }

    /// Whether `wholes * size + rest` is outside 64 bits.
    public static boolean joinOverflows(long wholes, long size, long rest) {
        long low = wholes * size;
        return Wide.add(low, Math.multiplyHigh(wholes, size), rest, rest >> 63) != (low + rest) >> 63;
    }
}
