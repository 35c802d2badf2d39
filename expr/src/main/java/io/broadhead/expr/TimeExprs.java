package io.broadhead.expr;

/// The factories of [Exprs] that make dates, times, durations and ranges of them.
public abstract sealed class TimeExprs permits Exprs {
    TimeExprs() {}

    /// The date of each row's fields, which raises if there is none. A `String` is a column's name.
    public static Expr date(Object year, Object month, Object day) {
        return Compound.call("make_date", Exprs.columnsOrValues(year, month, day));
    }

    /// The time of day of each row's fields, in microseconds. A `String` is a column's name.
    public static Expr time(Object hour, Object minute, Object second) {
        return time(hour, minute, second, 0);
    }

    /// As [#time(Object, Object, Object)], with the fraction of the second.
    public static Expr time(Object hour, Object minute, Object second, Object microsecond) {
        return Compound.call("make_time", Exprs.columnsOrValues(hour, minute, second, microsecond));
    }

    /// The timestamp of each row's fields, in microseconds and with no zone. A `String` is a column's name.
    public static Expr datetime(Object year, Object month, Object day, Object hour, Object minute, Object second) {
        return datetime(year, month, day, hour, minute, second, 0);
    }

    /// As [#datetime(Object, Object, Object, Object, Object, Object)], with the fraction of the second.
    public static Expr datetime(
            Object year, Object month, Object day, Object hour, Object minute, Object second, Object microsecond) {
        return Compound.call(
                "make_timestamp", Exprs.columnsOrValues(year, month, day, hour, minute, second, microsecond));
    }

    /// A duration of so many units of up to a week: `duration("nights", CalendarUnit.DAY)`. It counts microseconds,
    /// unless
    /// the unit is the nanosecond.
    public static Expr duration(Object count, CalendarUnit unit) {
        return Compound.call(new Compound.Call("make_duration").with("unit", unit), Exprs.columnsOrValues(count));
    }

    /// The interval of each row's fields: `col("start").add(interval("term", 0, 0))` adds a column of months.
    public static Expr interval(Object months, Object days, Object nanoseconds) {
        return Compound.call("make_interval", Exprs.columnsOrValues(months, days, nanoseconds));
    }

    /// The timestamp so many seconds after 1970 began, in microseconds. A `String` is a column's name.
    public static Expr fromEpoch(Object seconds) {
        return fromEpoch(seconds, CalendarUnit.SECOND);
    }

    /// The timestamp so many units after 1970 began, or for days the date.
    public static Expr fromEpoch(Object count, CalendarUnit unit) {
        return Compound.call(new Compound.Call("from_epoch").with("unit", unit), Exprs.columnsOrValues(count));
    }

    /// A column of the dates from `start` to `end`, which are single values:
    /// `dateRange(col("d").min(), col("d").max(), "1w")`.
    public static Expr dateRange(Object start, Object end, String interval) {
        return dateRange(start, end, interval, Closed.BOTH);
    }

    /// As [#dateRange(Object, Object, String)], with a choice of the ends that may be among them.
    public static Expr dateRange(Object start, Object end, String interval, Closed closed) {
        return dateRanges(start, end, interval, closed).explode().dropNulls();
    }

    /// A column of the timestamps from `start` to `end`, in their unit and zone.
    public static Expr datetimeRange(Object start, Object end, String interval) {
        return datetimeRange(start, end, interval, Closed.BOTH);
    }

    /// As [#datetimeRange(Object, Object, String)], with a choice of the ends that may be among them.
    public static Expr datetimeRange(Object start, Object end, String interval, Closed closed) {
        return datetimeRanges(start, end, interval, closed).explode().dropNulls();
    }

    /// A column of the times of day from `start` to `end`.
    public static Expr timeRange(Object start, Object end, String interval) {
        return timeRange(start, end, interval, Closed.BOTH);
    }

    /// As [#timeRange(Object, Object, String)], with a choice of the ends that may be among them.
    public static Expr timeRange(Object start, Object end, String interval, Closed closed) {
        return timeRanges(start, end, interval, closed).explode().dropNulls();
    }

    /// Each row's list of the dates from `start` to `end`, such as `"1mo"` apart. A `String` operand is a column's
    /// name.
    public static Expr dateRanges(Object start, Object end, String interval) {
        return dateRanges(start, end, interval, Closed.BOTH);
    }

    /// As [#dateRanges(Object, Object, String)], with a choice of the ends that may be among them.
    public static Expr dateRanges(Object start, Object end, String interval, Closed closed) {
        return ranges("date_ranges", start, end, interval, closed);
    }

    /// Each row's list of the timestamps from `start` to `end`, in their unit and zone.
    public static Expr datetimeRanges(Object start, Object end, String interval) {
        return datetimeRanges(start, end, interval, Closed.BOTH);
    }

    /// As [#datetimeRanges(Object, Object, String)], with a choice of the ends that may be among them.
    public static Expr datetimeRanges(Object start, Object end, String interval, Closed closed) {
        return ranges("datetime_ranges", start, end, interval, closed);
    }

    /// Each row's list of the times of day from `start` to `end`.
    public static Expr timeRanges(Object start, Object end, String interval) {
        return timeRanges(start, end, interval, Closed.BOTH);
    }

    /// As [#timeRanges(Object, Object, String)], with a choice of the ends that may be among them.
    public static Expr timeRanges(Object start, Object end, String interval, Closed closed) {
        return ranges("time_ranges", start, end, interval, closed);
    }

    private static Expr ranges(String function, Object start, Object end, String interval, Closed closed) {
        return Compound.call(
                new Compound.Call(function).with("interval", interval).with("closed", closed),
                Exprs.columnsOrValues(start, end));
    }

    /// The days from Monday to Friday, counted from `start` up to `end`, which is left out. A `String` is a column's
    /// name.
    public static Expr businessDayCount(Object start, Object end) {
        return businessDayCount(start, end, BusinessDays.defaults());
    }

    /// The business days from `start` up to `end`, as i32, and negative where `end` is earlier.
    public static Expr businessDayCount(Object start, Object end, BusinessDays days) {
        return Compound.call(days.head("business_day_count"), Exprs.columnsOrValues(start, end));
    }
}
