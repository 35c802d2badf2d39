package io.broadhead.expr.body;

/// The proleptic Gregorian calendar. A day is counted from 1970, and a month from January of the year 0.
public final class Calendars {
    public static final long SECONDS_PER_DAY = 86_400;

    /// The days in 400 years, after which the calendar repeats.
    public static final long DAYS_PER_ERA = 146_097;

    public static final long MONTHS_BEFORE_1970 = 1970L * 12;

    /// Years are counted from this many eras ago, so that no division sees a negative number.
    private static final long ERAS = 1L << 30;

    /// The days from March of that year to 1970. With years that start in March, a leap day comes last.
    private static final long FIRST_MARCH = 719_468 + ERAS * DAYS_PER_ERA;

    private static final int MARCH_TO_JANUARY = 306;

    private Calendars() {}

    /// The day of an instant on a clock that is `offset` seconds ahead, even where their sum would overflow.
    public static long localDay(long second, long offset) {
        return Ticks.wholes(second, SECONDS_PER_DAY)
                + Ticks.wholes(Ticks.rest(second, SECONDS_PER_DAY) + offset, SECONDS_PER_DAY);
    }

    /// The year that starts in March, above nine bits that count the days since then.
    private static long fromMarch(long day) {
        long quarterDays = 4 * (day + FIRST_MARCH) + 3;
        long century = quarterDays / DAYS_PER_ERA;
        long inCentury = (quarterDays - century * DAYS_PER_ERA) | 3;
        // A division by 1461, the days in four years, which is exact for numbers this small.
        long years = (inCentury * 2_939_745) >>> 32;
        return ((century * 100 + years - 400 * ERAS) << 9) + ((inCentury - years * 1461) >> 2);
    }

    /// The month, from 2 for March to 13, above 16 bits that hold 2141 for each day since it began.
    private static long monthLine(long fromMarch) {
        return 2141 * (fromMarch & 511) + 132_377;
    }

    /// The month that holds a day.
    public static long months(long day) {
        long fromMarch = fromMarch(day);
        return 12 * (fromMarch >> 9) + (monthLine(fromMarch) >> 16);
    }

    /// The first day of a month.
    public static long firstDay(long months) {
        long sinceMarch = months - 2 + 4800 * ERAS;
        long year = sinceMarch / 12;
        long century = year / 100;
        return 365 * year
                + (year >> 2)
                - century
                + (century >> 2)
                + ((979 * (sinceMarch - 12 * year) + 18) >> 5)
                - FIRST_MARCH;
    }

    public static long year(long day) {
        long fromMarch = fromMarch(day);
        return (fromMarch + 512 - MARCH_TO_JANUARY) >> 9;
    }

    public static long quarter(long day) {
        return (11 * month(day) + 22) >> 5;
    }

    public static long month(long day) {
        long month = (monthLine(fromMarch(day)) >> 16) + 1;
        return month - (12 & ((12 - month) >> 63));
    }

    public static long dayOfMonth(long day) {
        return (int) (monthLine(fromMarch(day)) & 0xFFFF) / 2141 + 1L;
    }

    public static long dayOfYear(long day) {
        return day - firstDay(12 * year(day)) + 1;
    }

    public static long daysInMonth(long day) {
        return monthLength(year(day), month(day));
    }

    public static boolean isLeapYear(long year) {
        return (year & (year % 25 == 0 ? 15 : 3)) == 0;
    }

    private static long monthLength(long year, long month) {
        return 28L + (((isLeapYear(year) ? 0x3BB_EEDC : 0x3BB_EECC) >> (int) (2 * month)) & 3);
    }

    /// Whether a calendar has this day, in a year of 32 bits.
    public static boolean isDate(long year, long month, long day) {
        return year == (int) year && month >= 1 && month <= 12 && day >= 1 && day <= monthLength(year, month);
    }

    /// The day whose fields pass [#isDate].
    public static long day(long year, long month, long day) {
        return firstDay(12 * year + month - 1) + day - 1;
    }

    /// The same day of a later or earlier month, or that month's last.
    public static long addMonths(long day, long count) {
        long month = months(day) + count;
        return Math.min(firstDay(month) + dayOfMonth(day), firstDay(month + 1)) - 1;
    }
}
