package io.broadhead.expr;

/// A unit of the clock or the calendar.
public enum CalendarUnit {
    NANOSECOND(1, 0),
    MICROSECOND(1_000, 0),
    MILLISECOND(1_000_000, 0),
    SECOND(1_000_000_000, 0),
    MINUTE(60_000_000_000L, 0),
    HOUR(3_600_000_000_000L, 0),
    DAY(86_400_000_000_000L, 0),
    WEEK(604_800_000_000_000L, 0),
    MONTH(0, 1),
    QUARTER(0, 3),
    YEAR(0, 12);

    private final long nanos;
    private final int months;

    CalendarUnit(long nanos, int months) {
        this.nanos = nanos;
        this.months = months;
    }

    /// Its length while no clock is changed, or 0 if it is made of months.
    public long nanos() {
        return nanos;
    }

    /// Its months, or 0 if it is shorter than one.
    public int months() {
        return months;
    }
}
