package io.broadhead.expr;

import java.time.DayOfWeek;

/// The boundaries that the wall clock crosses from each value to `end`, as i64, and negative where `end` is earlier.
/// From December 31 to January 1 is one year. For the time that elapses, subtract.
///
/// @param <T> `Expr` or `Series`
public interface TimeDifferenceOps<T> extends Pipeable<T> {
    /// The starts of years that are crossed.
    default T yearsBetween(Object end) {
        return call("years_between", end);
    }

    /// The starts of quarters that are crossed.
    default T quartersBetween(Object end) {
        return call("quarters_between", end);
    }

    /// The starts of months that are crossed.
    default T monthsBetween(Object end) {
        return call("months_between", end);
    }

    /// The starts of Mondays that are crossed.
    default T weeksBetween(Object end) {
        return call("weeks_between", end);
    }

    /// The starts of weeks that are crossed.
    default T weeksBetween(Object end, DayOfWeek weekStart) {
        return call(new Compound.Call("weeks_between").with("week_start", weekStart.getValue()), end);
    }

    /// The midnights that are crossed.
    default T daysBetween(Object end) {
        return call("days_between", end);
    }

    /// The whole hours that are crossed.
    default T hoursBetween(Object end) {
        return call("hours_between", end);
    }

    /// The whole minutes that are crossed.
    default T minutesBetween(Object end) {
        return call("minutes_between", end);
    }

    /// The whole seconds that are crossed.
    default T secondsBetween(Object end) {
        return call("seconds_between", end);
    }

    /// The whole milliseconds that are crossed.
    default T millisecondsBetween(Object end) {
        return call("milliseconds_between", end);
    }

    /// The whole microseconds that are crossed.
    default T microsecondsBetween(Object end) {
        return call("microseconds_between", end);
    }

    /// The nanoseconds that are crossed.
    default T nanosecondsBetween(Object end) {
        return call("nanoseconds_between", end);
    }

    /// [#monthsBetween] as an interval.
    default T monthIntervalBetween(Object end) {
        return call("month_interval_between", end);
    }

    /// An interval of [#daysBetween] and the difference of the times of day, in milliseconds.
    default T dayTimeIntervalBetween(Object end) {
        return call("day_time_interval_between", end);
    }

    /// An interval of the differences of the months, the days of the month and the times of day. From January 31 to
    /// February 1 is one month and -30 days.
    default T monthDayNanoIntervalBetween(Object end) {
        return call("month_day_nano_interval_between", end);
    }
}
