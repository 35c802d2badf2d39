package io.broadhead.expr;

/// The periods to whose boundaries times are rounded: `RoundTemporalOptions.of(15, CalendarUnit.MINUTE)`.
///
/// They are counted from 1970, and years from the year 0.
///
/// @param weekStartsMonday whether weeks start on Monday rather than Sunday
/// @param ceilIsStrictlyGreater whether the ceiling of a value on a boundary is the next boundary
/// @param calendarBasedOrigin whether periods are counted from the start of the next larger unit instead: hours from
///     midnight, days from the first of the month, and weeks, months and quarters from the start of the year
public record RoundTemporalOptions(
        long multiple,
        CalendarUnit unit,
        boolean weekStartsMonday,
        boolean ceilIsStrictlyGreater,
        boolean calendarBasedOrigin) {
    /// Single days.
    public static RoundTemporalOptions defaults() {
        return of(1, CalendarUnit.DAY);
    }

    public static RoundTemporalOptions of(long multiple, CalendarUnit unit) {
        return new RoundTemporalOptions(multiple, unit, true, false, false);
    }

    public RoundTemporalOptions withWeekStartsMonday(boolean monday) {
        return new RoundTemporalOptions(multiple, unit, monday, ceilIsStrictlyGreater, calendarBasedOrigin);
    }

    public RoundTemporalOptions withCeilIsStrictlyGreater(boolean strictly) {
        return new RoundTemporalOptions(multiple, unit, weekStartsMonday, strictly, calendarBasedOrigin);
    }

    public RoundTemporalOptions withCalendarBasedOrigin(boolean calendar) {
        return new RoundTemporalOptions(multiple, unit, weekStartsMonday, ceilIsStrictlyGreater, calendar);
    }

    Compound.Call head(String function) {
        return new Compound.Call(function)
                .with("multiple", multiple)
                .with("unit", unit)
                .with("week_starts_monday", weekStartsMonday)
                .with("ceil_is_strictly_greater", ceilIsStrictlyGreater)
                .with("calendar_based_origin", calendarBasedOrigin);
    }
}
