package io.broadhead.expr;

/// The methods on dates and timestamps, reached through `dt()`. They read a timestamp on the wall clock of
/// its zone.
/// Fields are i32.
///
/// A duration is text such as `"2d12h"` or `"-1mo"`, in the units `ns us ms s m h d w mo q y`. Days and
/// larger units
/// follow the calendar, so `"1d"` may be 23 hours.
///
/// @param <T> `Expr` or `Series`
public interface TemporalOps<T> extends Pipeable<T> {
    default T year() {
        return call("year");
    }

    /// From 1 to 4.
    default T quarter() {
        return call("quarter");
    }

    /// From 1 to 12.
    default T month() {
        return call("month");
    }

    /// The day of the month, from 1.
    default T day() {
        return call("day");
    }

    /// From 1 for Monday to 7 for Sunday.
    default T weekday() {
        return call("weekday");
    }

    /// The day of the year, from 1.
    default T ordinalDay() {
        return call("day_of_year");
    }

    default T hour() {
        return call("hour");
    }

    default T minute() {
        return call("minute");
    }

    default T second() {
        return call("second");
    }

    default T date() {
        return call("date_of");
    }

    /// The start of the period that holds each value. Periods are counted from 1970, and weeks start on Monday.
    default T truncate(String every) {
        return call("truncate", every);
    }

    /// Moves each value. A day that the new month lacks becomes its last: January 31 plus `"1mo"` is in
    /// February.
    default T offsetBy(String duration) {
        return call("offset_by", duration);
    }
}
