package io.broadhead.expr;

import org.jspecify.annotations.Nullable;

/// Reading dates and times from strings, reached through `str()`.
///
/// A format is written as for `dt().strftime`, and must match the whole string. An empty one stands for ISO 8601.
/// Where `strict` is false, a string that would raise gives null.
///
/// @param <T> `Expr` or `Series`
public interface TimeTextOps<T> extends Pipeable<T> {
    /// Dates such as `2024-12-25`.
    default T toDate() {
        return toDate("");
    }

    /// Dates in a format, such as `"%d/%m/%Y"`.
    default T toDate(String format) {
        return toDate(format, true);
    }

    /// Dates in a format, or else nulls.
    default T toDate(String format, boolean strict) {
        return call(reading("parse_date", format, strict));
    }

    /// Times such as `18:30` or `18:30:00.25`, in nanoseconds.
    default T toTime() {
        return toTime("");
    }

    /// Times in a format, such as `"%I:%M %p"`.
    default T toTime(String format) {
        return toTime(format, true);
    }

    /// Times in a format, or else nulls.
    default T toTime(String format, boolean strict) {
        return call(reading("parse_time", format, strict));
    }

    /// Timestamps such as `2024-12-25T18:30:00`, in microseconds and with no zone.
    default T toDatetime() {
        return toDatetime("");
    }

    /// Timestamps in a format, in microseconds. They are in UTC if it has `%z`, and otherwise have no zone.
    default T toDatetime(String format) {
        return toDatetime(format, true);
    }

    /// Timestamps in a format, or else nulls.
    default T toDatetime(String format, boolean strict) {
        return call(reading("strptime", format, strict));
    }

    /// Timestamps in a unit and a zone. A string with no offset is a wall time in that zone.
    default T toDatetime(String format, TimeUnit unit, @Nullable String zone) {
        return toDatetime(format, unit, zone, true, Ambiguous.RAISE);
    }

    /// Timestamps in a unit and a zone, with a choice for the wall times that its clocks repeat.
    default T toDatetime(String format, TimeUnit unit, @Nullable String zone, boolean strict, Ambiguous ambiguous) {
        return call(reading("strptime", format, strict)
                .with("unit", unit)
                .with("timezone", zone == null ? "" : zone)
                .with("ambiguous", ambiguous));
    }

    /// Values of a date, time or timestamp type.
    default T strptime(DataType type, String format) {
        return strptime(type, format, true);
    }

    /// Values of a date, time or timestamp type, or else nulls.
    default T strptime(DataType type, String format, boolean strict) {
        return switch (type.decoded()) {
            case DataType.Days _ -> toDate(format, strict);
            case DataType.TimeOfDay(TimeUnit unit) ->
                pipe(self -> self.str().toTime(format, strict).dt().castTimeUnit(unit));
            case DataType.Timestamp(TimeUnit unit, String zone) ->
                toDatetime(format, unit, zone, strict, Ambiguous.RAISE);
            default -> throw new InvalidQueryException("strptime gives a date, time or timestamp, not " + type);
        };
    }

    private static Compound.Call reading(String function, String format, boolean strict) {
        return new Compound.Call(function).with("format", format).with("error_is_null", !strict);
    }
}
