package io.broadhead.expr;

/// Makes dates, times and ranges, with this column as the first operand of a factory of [Exprs].
///
/// @param <T> `Expr` or `Series`
public interface ConstructorOps<T> extends Pipeable<T> {
    /// The date in this year, which raises if there is none: `year.makeDate(month, 1)`.
    default T makeDate(Object month, Object day) {
        return call("make_date", month, day);
    }

    /// The time of day in this hour, in microseconds.
    default T makeTime(Object minute, Object second) {
        return makeTime(minute, second, 0);
    }

    /// As [#makeTime(Object, Object)], with the fraction of the second.
    default T makeTime(Object minute, Object second, Object microsecond) {
        return call("make_time", minute, second, microsecond);
    }

    /// The timestamp in this year, in microseconds and with no zone.
    default T makeTimestamp(Object month, Object day, Object hour, Object minute, Object second) {
        return makeTimestamp(month, day, hour, minute, second, 0);
    }

    /// As [#makeTimestamp(Object, Object, Object, Object, Object)], with the fraction of the second.
    default T makeTimestamp(Object month, Object day, Object hour, Object minute, Object second, Object microsecond) {
        return call("make_timestamp", month, day, hour, minute, second, microsecond);
    }

    /// A duration of so many units, as [Exprs#duration] makes it.
    default T makeDuration(CalendarUnit unit) {
        return pipe(self -> Exprs.duration(self, unit));
    }

    /// The interval of so many months, and of the other fields.
    default T makeInterval(Object days, Object nanoseconds) {
        return call("make_interval", days, nanoseconds);
    }

    /// The timestamp so many seconds after 1970 began, in microseconds.
    default T fromEpoch() {
        return pipe(Exprs::fromEpoch);
    }

    /// The timestamp so many units after 1970 began, or for days the date.
    default T fromEpoch(CalendarUnit unit) {
        return pipe(self -> Exprs.fromEpoch(self, unit));
    }

    /// Each row's list of the integers from this one up to `end`, which is left out.
    default T intRanges(Object end) {
        return intRanges(end, 1);
    }

    /// As [#intRanges(Object)], in steps that may be negative.
    default T intRanges(Object end, Object step) {
        return call("int_ranges", end, step);
    }

    /// Each row's list of the dates from this one to `end`: `start.dateRanges(end, "1mo")`.
    default T dateRanges(Object end, String interval) {
        return dateRanges(end, interval, Closed.BOTH);
    }

    /// As [#dateRanges(Object, String)], with a choice of the ends that may be among them.
    default T dateRanges(Object end, String interval, Closed closed) {
        return pipe(self -> Exprs.dateRanges(self, Exprs.lit(end), interval, closed));
    }

    /// Each row's list of the timestamps from this one to `end`, in their unit and zone.
    default T datetimeRanges(Object end, String interval) {
        return datetimeRanges(end, interval, Closed.BOTH);
    }

    /// As [#datetimeRanges(Object, String)], with a choice of the ends that may be among them.
    default T datetimeRanges(Object end, String interval, Closed closed) {
        return pipe(self -> Exprs.datetimeRanges(self, Exprs.lit(end), interval, closed));
    }

    /// Each row's list of the times of day from this one to `end`.
    default T timeRanges(Object end, String interval) {
        return timeRanges(end, interval, Closed.BOTH);
    }

    /// As [#timeRanges(Object, String)], with a choice of the ends that may be among them.
    default T timeRanges(Object end, String interval, Closed closed) {
        return pipe(self -> Exprs.timeRanges(self, Exprs.lit(end), interval, closed));
    }
}
