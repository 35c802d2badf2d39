package io.broadhead.expr.catalog;

import io.broadhead.expr.CalendarUnit;
import io.broadhead.expr.DataType;
import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.Option;
import io.broadhead.expr.Schema;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.body.Almanac;
import io.broadhead.expr.body.Calendars;
import io.broadhead.expr.body.Ticks;
import io.broadhead.expr.body.Weeks;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.time.Resolution;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/// The fields of dates, times and timestamps, on the wall clock of a timestamp's zone.
final class TimeFieldFunctions {
    private static final List<String> YEAR_MONTH_DAY = List.of("year", "month", "day");

    /// The options of a day's place in its week.
    static final Option[] DAY_OF_WEEK = {
        Option.flag("count_from_zero", true),
        new Option(
                "week_start",
                1L,
                "an integer from 1 for Monday to 7",
                day -> (Long) day >= 1 && (Long) day <= 7,
                List.of())
    };

    private TimeFieldFunctions() {}

    static List<ScalarFunction> all() {
        TimeRule dated = TimeRule.DATED;
        TimeRule clocked = TimeRule.CLOCKED;
        return List.of(
                ofYears("millennium", "The millennium, where the third starts in 2001.", 1000),
                ofYears("century", "The century, where the 21st starts in 2001.", 100),
                ofYears("year", "The year, where 0 comes before 1.", 1),
                ofDay("quarter", "The quarter, from 1 to 4.", "quarter"),
                ofDay("month", "The month, from 1 to 12.", "month"),
                ofDay("day", "The day of the month, from 1.", "dayOfMonth"),
                dated.function(
                        "day_of_year",
                        "The day of the year, from 1.",
                        DataType.INT32,
                        site -> WallClock.of(site, 0).dayOfYear()),
                ofDay("days_in_month", "The month's length.", "daysInMonth"),
                dated.function(
                        "is_leap_year",
                        "Whether the year has 366 days.",
                        DataType.BOOLEAN,
                        site -> site.call(
                                Calendars.class,
                                "isLeapYear",
                                WallClock.of(site, 0).calendar("year"))),
                struct("year_month_day", YEAR_MONTH_DAY, YEAR_MONTH_DAY),
                ofDay("weekday", "The day of the week, from 1 for Monday to 7.", "weekday"),
                dated.with(DAY_OF_WEEK)
                        .function(
                                "day_of_week",
                                "The day of the week, from 0 or 1.",
                                DataType.INT64,
                                site -> dayOfWeek(
                                        WallClock.of(site, 0),
                                        site.options().integer("week_start"),
                                        site.options().flag("count_from_zero") ? 0 : 1)),
                ofDay("iso_week", "The week of ISO 8601, from 1 to 53.", "isoWeek"),
                ofWeeks("iso_year", "The year that holds the week's Thursday.", DataType.INT32, Weeks.MONDAY, true),
                struct(
                        "iso_calendar",
                        List.of("iso_year", "iso_week", "iso_day_of_week"),
                        List.of("iso_year", "iso_week", "weekday")),
                ofWeeks(
                        "us_week",
                        "The week from Sunday to Saturday, from 1 to 53.",
                        DataType.INT64,
                        Weeks.SUNDAY,
                        false),
                ofWeeks("us_year", "The year that holds that week's Wednesday.", DataType.INT64, Weeks.SUNDAY, true),
                dated.with(
                                Option.flag("week_starts_monday", true),
                                Option.flag("count_from_zero", false),
                                Option.flag("first_week_is_fully_in_year", false))
                        .function("week", "The week of the year.", DataType.INT64, TimeFieldFunctions::week),
                ofClock("hour", "The hour, from 0 to 23.", WallClock::hour),
                ofClock("minute", "The minute, from 0 to 59.", WallClock::minuteOfHour),
                ofClock("second", "The whole second, from 0 to 59.", WallClock::secondOfMinute),
                ofSecond(
                        "millisecond",
                        "The milliseconds since the last whole second.",
                        CalendarUnit.MILLISECOND,
                        CalendarUnit.SECOND),
                ofSecond(
                        "microsecond",
                        "The microseconds since the last whole millisecond.",
                        CalendarUnit.MICROSECOND,
                        CalendarUnit.MILLISECOND),
                ofSecond(
                        "nanosecond",
                        "The nanoseconds since the last whole microsecond.",
                        CalendarUnit.NANOSECOND,
                        CalendarUnit.MICROSECOND),
                ofSecond(
                        "microsecond_of_second",
                        "The microseconds since the last whole second.",
                        CalendarUnit.MICROSECOND,
                        CalendarUnit.SECOND),
                ofSecond(
                        "nanosecond_of_second",
                        "The nanoseconds since the last whole second.",
                        CalendarUnit.NANOSECOND,
                        CalendarUnit.SECOND),
                clocked.function(
                        "subsecond",
                        "The fraction of the second.",
                        DataType.FLOAT64,
                        site -> site.call(
                                Ticks.class,
                                "fraction",
                                WallClock.of(site, 0).fraction(),
                                Resolution.perSecond(site.type(0)))),
                dated.function("date_of", "The date.", DataType.DATE, site -> date(WallClock.of(site, 0))),
                clocked.function(
                        "time_of",
                        "The time of day.",
                        call -> DataType.time(Resolution.unit(call.type(0))),
                        site -> WallClock.of(site, 0).tickOfDay()));
    }

    private static ScalarFunction ofYears(String name, String summary, long years) {
        return TimeRule.DATED.function(name, summary, DataType.INT32, site -> {
            WallClock clock = WallClock.of(site, 0);
            return fittingYear(
                    clock, clock.counts().wholes(clock.counts().add(clock.calendar("year"), years - 1), years));
        });
    }

    /// A timestamp of a finer unit spans less time, so its years need no check.
    private static Op fittingYear(WallClock clock, Op year) {
        return !clock.isDate() && clock.perSecond() == 1 ? clock.counts().in32Bits(year) : year;
    }

    static Op date(WallClock clock) {
        return !clock.isDate() && clock.perSecond() < TimeUnit.MICROSECOND.perSecond()
                ? clock.counts().in32Bits(clock.day())
                : clock.day();
    }

    private static ScalarFunction ofDay(String name, String summary, String body) {
        return TimeRule.DATED.function(
                name, summary, DataType.INT32, site -> WallClock.of(site, 0).calendar(body));
    }

    private static ScalarFunction ofClock(String name, String summary, Function<WallClock, Op> field) {
        return TimeRule.CLOCKED.function(name, summary, DataType.INT32, site -> field.apply(WallClock.of(site, 0)));
    }

    private static ScalarFunction ofSecond(String name, String summary, CalendarUnit unit, CalendarUnit within) {
        return TimeRule.CLOCKED.function(name, summary, DataType.INT32, site -> {
            Counts counts = new Counts(site);
            long tick = Resolution.nanos(site.type(0));
            Op ticks = counts.rest(site.word(0), Math.max(1, within.nanos() / tick));
            return tick >= unit.nanos()
                    ? counts.multiply(ticks, tick / unit.nanos())
                    : counts.divide(ticks, unit.nanos() / tick);
        });
    }

    static Op dayOfWeek(WallClock clock, long start, long first) {
        return clock.counts().add(clock.counts().site().call(Weeks.class, "dayOfWeek", clock.day(), start), first);
    }

    private static ScalarFunction ofWeeks(String name, String summary, DataType result, long start, boolean year) {
        return TimeRule.DATED.function(name, summary, result, site -> {
            WallClock clock = WallClock.of(site, 0);
            if (!year) {
                return week(clock, start, Weeks.MAJORITY, false);
            }
            Op found = weekYear(clock, start, Weeks.MAJORITY);
            return result.equals(DataType.INT32) ? fittingYear(clock, found) : found;
        });
    }

    private static Op week(Site site) {
        FunctionOptions options = site.options();
        return week(
                WallClock.of(site, 0),
                options.flag("week_starts_monday") ? Weeks.MONDAY : Weeks.SUNDAY,
                options.flag("first_week_is_fully_in_year") ? 0 : Weeks.MAJORITY,
                options.flag("count_from_zero"));
    }

    /// A week's number, by the rules that [Weeks] describes.
    static Op week(WallClock clock, long start, long decider, boolean inOwnYear) {
        Op year = inOwnYear ? clock.calendar("year") : weekYear(clock, start, decider);
        return clock.counts().site().call(Weeks.class, "number", clock.day(), year, start, decider);
    }

    static Op weekYear(WallClock clock, long start, long decider) {
        Site site = clock.counts().site();
        return site.call(
                Almanac.class, "year", clock.entry(site.call(Weeks.class, "decidingDay", clock.day(), start, decider)));
    }

    /// The call's arguments become the fields, so that a kernel computes them together.
    private static ScalarFunction struct(String name, List<String> fields, List<String> functions) {
        TypeRule subject = TimeRule.DATED.types(TimeRule.Result.SAME);
        TypeRule rule = new TypeRule(
                subject.accepts(),
                1,
                1,
                operands -> subject.resolver()
                        .apply(operands)
                        .map(typing -> new TypeRule.Typing(
                                functions.stream()
                                        .map(function -> Casts.promote(
                                                Catalog.call(
                                                        function,
                                                        typing.arguments().getFirst()),
                                                DataType.INT64))
                                        .toList(),
                                DataType.struct(
                                        Schema.of(fields, Collections.nCopies(fields.size(), DataType.INT64))))));
        return ScalarFunction.ofWords(
                name, "A struct of the i64 fields `" + String.join("`, `", fields) + "`.", rule, OnVectors.NEVER_FAILS);
    }
}
