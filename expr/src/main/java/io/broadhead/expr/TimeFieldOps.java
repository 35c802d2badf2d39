package io.broadhead.expr;

import java.time.DayOfWeek;

/// The fields of dates, times, timestamps and intervals, and the lengths of durations. Fields are i32 unless a method
/// says otherwise.
///
/// @param <T> `Expr` or `Series`
public interface TimeFieldOps<T> extends Pipeable<T> {
    /// The years 2001 to 3000 are in the third.
    default T millennium() {
        return call("millennium");
    }

    /// The years 2001 to 2100 are in the 21st.
    default T century() {
        return call("century");
    }

    /// The year 0 comes before the year 1.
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

    /// The day of the year, from 1.
    default T ordinalDay() {
        return call("day_of_year");
    }

    /// From 28 to 31.
    default T daysInMonth() {
        return call("days_in_month");
    }

    /// Whether the year has 366 days.
    default T isLeapYear() {
        return call("is_leap_year");
    }

    /// A struct of the i64 fields `year`, `month` and `day`.
    default T yearMonthDay() {
        return call("year_month_day");
    }

    /// From 1 for Monday to 7 for Sunday.
    default T weekday() {
        return call("weekday");
    }

    /// From 0 for Monday to 6 for Sunday, as i64.
    default T dayOfWeek() {
        return call("day_of_week");
    }

    /// The day of a week that begins on `weekStart`, which is numbered 0 or 1, as i64.
    default T dayOfWeek(DayOfWeek weekStart, boolean countFromZero) {
        return call(new Compound.Call("day_of_week")
                .with("count_from_zero", countFromZero)
                .with("week_start", weekStart.getValue()));
    }

    /// The week of ISO 8601, from 1 to 53. Weeks start on Monday, and belong to the year that holds their Thursday.
    default T week() {
        return call("iso_week");
    }

    /// The week by other rules, as i64.
    default T week(WeekOptions options) {
        return call(new Compound.Call("week")
                .with("week_starts_monday", options.startsMonday())
                .with("count_from_zero", options.countFromZero())
                .with("first_week_is_fully_in_year", options.firstWeekFullyInYear()));
    }

    /// The year to which [#week()] belongs: 2020 for January 1, 2021.
    default T isoYear() {
        return call("iso_year");
    }

    /// A struct of the i64 fields `iso_year`, `iso_week` and `iso_day_of_week`.
    default T isoCalendar() {
        return call("iso_calendar");
    }

    /// The epidemiological week, as i64. Weeks start on Sunday, and belong to the year that holds their Wednesday.
    default T usWeek() {
        return call("us_week");
    }

    /// The year to which [#usWeek] belongs, as i64.
    default T usYear() {
        return call("us_year");
    }

    /// From 0 to 23.
    default T hour() {
        return call("hour");
    }

    /// From 0 to 59.
    default T minute() {
        return call("minute");
    }

    /// The whole second, from 0 to 59.
    default T second() {
        return call("second");
    }

    /// The second, as f64 with its fraction if `fractional`.
    default T second(boolean fractional) {
        return fractional ? pipe(self -> self.dt().second().add(self.dt().subsecond())) : second();
    }

    /// The fraction of the second, as f64.
    default T subsecond() {
        return call("subsecond");
    }

    /// The milliseconds since the last whole second.
    default T millisecond() {
        return call("millisecond");
    }

    /// The microseconds since the last whole second, up to 999,999.
    default T microsecond() {
        return call("microsecond_of_second");
    }

    /// The nanoseconds since the last whole second, up to 999,999,999.
    default T nanosecond() {
        return call("nanosecond_of_second");
    }

    /// The microseconds since the last whole millisecond, which is Arrow's `microsecond`.
    default T microsecondOfMillisecond() {
        return call("microsecond");
    }

    /// The nanoseconds since the last whole microsecond, which is Arrow's `nanosecond`.
    default T nanosecondOfMicrosecond() {
        return call("nanosecond");
    }

    /// The date on the wall clock.
    default T date() {
        return call("date_of");
    }

    /// The time of day on the wall clock, in the timestamp's unit.
    default T time() {
        return call("time_of");
    }

    /// The microseconds since 1970 began in UTC, as i64.
    default T epoch() {
        return call("epoch");
    }

    /// The whole units, of up to a day, since 1970 began in UTC, as i64.
    default T epoch(CalendarUnit unit) {
        return call(new Compound.Call("epoch").with("unit", unit));
    }

    /// Another name for [#epoch()].
    default T timestamp() {
        return epoch();
    }

    /// As [#epoch(CalendarUnit)].
    default T timestamp(TimeUnit unit) {
        return epoch(CalendarUnit.valueOf(unit.name()));
    }

    /// The whole units, of up to a week, in a duration, as i64: minus 90 minutes are -1 hour.
    default T total(CalendarUnit unit) {
        return call(new Compound.Call("duration_total").with("unit", unit));
    }

    /// The units in a duration, as f64 with their fraction if `fractional`.
    default T total(CalendarUnit unit, boolean fractional) {
        return call(new Compound.Call("duration_total").with("unit", unit).with("fractional", fractional));
    }

    /// The whole days of 24 hours in a duration, as [#total(CalendarUnit)] counts them.
    default T totalDays() {
        return total(CalendarUnit.DAY);
    }

    /// The whole hours in a duration.
    default T totalHours() {
        return total(CalendarUnit.HOUR);
    }

    /// The whole minutes in a duration.
    default T totalMinutes() {
        return total(CalendarUnit.MINUTE);
    }

    /// The whole seconds in a duration.
    default T totalSeconds() {
        return total(CalendarUnit.SECOND);
    }

    /// The whole milliseconds in a duration.
    default T totalMilliseconds() {
        return total(CalendarUnit.MILLISECOND);
    }

    /// The whole microseconds in a duration.
    default T totalMicroseconds() {
        return total(CalendarUnit.MICROSECOND);
    }

    /// The nanoseconds in a duration.
    default T totalNanoseconds() {
        return total(CalendarUnit.NANOSECOND);
    }

    /// An interval's field of months.
    default T intervalMonths() {
        return call("interval_month_field");
    }

    /// An interval's field of days.
    default T intervalDays() {
        return call("interval_day_field");
    }

    /// An interval's field of nanoseconds, as i64.
    default T intervalNanoseconds() {
        return call("interval_nanosecond_field");
    }
}
