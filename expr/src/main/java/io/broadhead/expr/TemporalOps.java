package io.broadhead.expr;

import java.util.regex.Pattern;

/// The methods on dates, times, timestamps, durations and intervals, reached through `dt()`. They read a timestamp on
/// the wall clock of its zone.
///
/// A period or an offset is text such as `"2d12h"` or `"-1mo"`, in the units `ns us ms s m h d w mo q y`. Days and
/// larger units follow the calendar, so `"1d"` may be 23 hours.
///
/// @param <T> `Expr` or `Series`
public interface TemporalOps<T> extends TimeFieldOps<T>, TimeDifferenceOps<T>, TimeZoneOps<T> {
    /// The start of the period that holds each value. Periods are counted from 1970, and weeks start on Monday.
    default T truncate(String every) {
        return call("truncate", every);
    }

    /// The nearer boundary of the period that [#truncate] finds, or the later if both are as near.
    default T round(String every) {
        return call("round_to_period", every);
    }

    /// The last boundary that is not after each value.
    default T floorTemporal(RoundTemporalOptions periods) {
        return call(periods.head("floor_temporal"));
    }

    /// The first boundary that is not before each value.
    default T ceilTemporal(RoundTemporalOptions periods) {
        return call(periods.head("ceil_temporal"));
    }

    /// The nearer of [#floorTemporal] and [#ceilTemporal], or the later if both are as near.
    default T roundTemporal(RoundTemporalOptions periods) {
        return call(periods.head("round_temporal"));
    }

    /// Converts to another unit, and drops what that cannot hold: timestamps and times round down, and durations toward
    /// zero.
    default T castTimeUnit(TimeUnit unit) {
        return call(new Compound.Call("cast_time_unit").with("unit", unit));
    }

    /// Moves each value. A day that the new month lacks becomes its last: January 31 plus `"1mo"` is in February.
    default T offsetBy(String duration) {
        return call("offset_by", duration);
    }

    /// Adds a duration and keeps the type, where `add` would take the finer unit. What the type cannot hold of the
    /// duration is dropped.
    default T addDuration(Object duration) {
        return call("add_duration", duration);
    }

    /// Moves each value by an interval's months, days and nanoseconds in turn, as [#offsetBy] does. So does `add`.
    default T addInterval(Object interval) {
        return call("add_interval", interval);
    }

    /// The first day of the month, at the same time of day.
    default T monthStart() {
        return call("month_start");
    }

    /// The last day of the month, at the same time of day.
    default T monthEnd() {
        return call("month_end");
    }

    /// Each value's date at a time of day, as a timestamp of microseconds in the same zone.
    default T combine(Object time) {
        return call("combine", time);
    }

    /// Each value's date at a time of day, as a timestamp in the same zone.
    default T combine(Object time, TimeUnit unit) {
        return call(new Compound.Call("combine").with("unit", unit), time);
    }

    /// Sets some fields, and raises where no such time exists or the clocks repeat it.
    default T replace(TimeFields fields) {
        return replace(fields, Ambiguous.RAISE);
    }

    /// Sets some fields, with a choice for a time that the clocks repeat.
    default T replace(TimeFields fields, Ambiguous ambiguous) {
        return call(new Compound.Call("replace_time_fields").with("ambiguous", ambiguous), fields.operands());
    }

    /// Moves each value by `n` days from Monday to Friday, and raises for one that starts on a weekend.
    default T addBusinessDays(Object n) {
        return call("add_business_days", n);
    }

    /// Moves each value by `n` business days, at the same time of day.
    default T addBusinessDays(Object n, BusinessDays days, BusinessDays.Roll roll) {
        return call(days.head("add_business_days").with("roll", roll), n);
    }

    /// Whether the day is one from Monday to Friday.
    default T isBusinessDay() {
        return call("is_business_day");
    }

    /// Whether the day is one of `days`.
    default T isBusinessDay(BusinessDays days) {
        return call(days.head("is_business_day"));
    }

    /// The values as text in a format such as `"%Y-%m-%d %H:%M"`. As in Polars, `%f` gives nine digits.
    default T strftime(String format) {
        String nanoseconds = Pattern.compile("%[%f]")
                .matcher(format)
                .replaceAll(found -> found.group().equals("%f") ? "%9f" : "%%");
        return call(new Compound.Call("strftime").with("format", nanoseconds));
    }

    /// Another name for [#strftime].
    default T toString(String format) {
        return strftime(format);
    }

    /// The days from Monday to Friday, counted from this date up to `end`, which is left out.
    default T businessDayCount(Object end) {
        return businessDayCount(end, BusinessDays.defaults());
    }

    /// The business days from this date up to `end`, as i32, and negative where `end` is earlier.
    default T businessDayCount(Object end, BusinessDays days) {
        return call(days.head("business_day_count"), end);
    }
}
