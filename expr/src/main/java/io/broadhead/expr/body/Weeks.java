package io.broadhead.expr.body;

/// Weeks that start on the day `start`, from 1 for Monday to 7.
///
/// A week belongs to the year that holds the day `decider` days into it: 3 where the majority decides, as in ISO 8601,
/// and 0 where the first week must lie wholly in its year.
public final class Weeks {
    public static final long MONDAY = 1;
    public static final long SUNDAY = 7;
    public static final long MAJORITY = 3;

    /// The first day of 1970 was a Thursday.
    public static final long DAY_ZERO = 4;

    private Weeks() {}

    /// The days since the week began.
    public static long dayOfWeek(long day, long start) {
        return Ticks.rest(day + DAY_ZERO - start, 7);
    }

    /// The weeks since the one that holds the first day of 1970.
    public static long weeks(long day, long start) {
        return Ticks.wholes(day + DAY_ZERO - start, 7);
    }

    /// The day of its week that decides a day's year.
    public static long decidingDay(long day, long start, long decider) {
        return day - dayOfWeek(day, start) + decider;
    }

    /// The week's number in `year`, where 0 is the last week of the year before.
    public static long number(long day, long year, long start, long decider) {
        return (int) (decidingDay(day, start, decider) - Calendars.firstDay(12 * year) + 7) / 7;
    }

    /// The day on which the week with a [#number] begins.
    public static long firstDay(long year, long number, long start, long decider) {
        long inFirstWeek = Calendars.firstDay(12 * year) + 6 - decider;
        return inFirstWeek - dayOfWeek(inFirstWeek, start) + 7 * (number - 1);
    }
}
