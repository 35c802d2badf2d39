package io.broadhead.expr.body;

/// The proleptic Gregorian calendar. A day is counted from 1970, and a month from January of the year 0.
/// [Almanac] leads from a day back to its fields.
public final class Calendars {
    public static final long SECONDS_PER_DAY = 86_400;

    /// The days in 400 years, after which the calendar repeats.
    public static final long DAYS_PER_ERA = 146_097;

    public static final long MONTHS_BEFORE_1970 = 1970L * 12;

    /// Months that are nearer to 0 than this need only 32 bits, in which products cost far less. Any others
    /// are brought that near by whole eras.
    private static final long NEAR_MONTHS = 1L << 22;

    /// Years are counted from this many eras ago, so that no division sees a negative number.
    private static final int ERAS = 1000;

    /// The days from March of that year to 1970. With years that start in March, a leap day comes last.
    private static final int FIRST_MARCH = 719_468 + ERAS * (int) DAYS_PER_ERA;

    private static final int MONTHS_PER_ERA = 4800;

    private Calendars() {}

    /// The day of an instant on a clock that is `offset` seconds ahead, even where their sum would overflow.
    public static long localDay(long second, long offset) {
        return Ticks.wholes(second, SECONDS_PER_DAY)
                + Ticks.wholes(Ticks.rest(second, SECONDS_PER_DAY) + offset, SECONDS_PER_DAY);
    }

    /// The first day of a month.
    public static long firstDay(long months) {
        return months > -NEAR_MONTHS && months < NEAR_MONTHS
                ? nearFirstDay((int) months)
                : nearFirstDay((int) (months % MONTHS_PER_ERA)) + months / MONTHS_PER_ERA * DAYS_PER_ERA;
    }

    private static int nearFirstDay(int months) {
        int sinceMarch = months - 2 + MONTHS_PER_ERA * ERAS;
        int year = sinceMarch / 12;
        int century = year / 100;
        return 365 * year
                + (year >> 2)
                - century
                + (century >> 2)
                + ((979 * (sinceMarch - 12 * year) + 18) >> 5)
                - FIRST_MARCH;
    }

    public static boolean isLeapYear(long year) {
        return (year & (year % 25 == 0 ? 15 : 3)) == 0;
    }

    public static long monthLength(long year, long month) {
        return 28L + (((isLeapYear(year) ? 0x3BB_EEDC : 0x3BB_EECC) >> (int) (2 * month)) & 3);
    }

    /// Whether a calendar has this day, in a year of 32 bits.
    public static boolean isDate(long year, long month, long day) {
        return year == (int) year
                && month >= 1
                && month <= 12
                && day >= 1
                && (day <= monthLength(1, month) || (month == 2 && day == 29 && isLeapYear(year)));
    }

    /// The day whose fields pass [#isDate].
    public static long day(long year, long month, long day) {
        return firstDay(12 * year + month - 1) + day - 1;
    }
}
