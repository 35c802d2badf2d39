package io.broadhead.expr.catalog;

import io.broadhead.expr.CalendarUnit;
import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.body.Weeks;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.time.Resolution;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/// The boundaries that a wall clock crosses between two values.
final class TimeDifferences {
    private static final TimeRule DATES =
            TimeRule.of("two dates or timestamps", TimeRule.Kind.DATED, TimeRule.Kind.DATED);
    private static final TimeRule POINTS =
            TimeRule.of("two dates or timestamps, or two times", TimeRule.Kind.POINT, TimeRule.Kind.POINT);

    private TimeDifferences() {}

    static List<ScalarFunction> all() {
        return List.of(
                inMonths(CalendarUnit.YEAR),
                inMonths(CalendarUnit.QUARTER),
                inMonths(CalendarUnit.MONTH),
                counting(
                        DATES.with(TimeFieldFunctions.DAY_OF_WEEK),
                        CalendarUnit.WEEK,
                        site -> across(
                                site,
                                clock -> site.call(
                                        Weeks.class,
                                        "weeks",
                                        clock.day(),
                                        site.options().integer("week_start")))),
                onClock(CalendarUnit.DAY),
                onClock(CalendarUnit.HOUR),
                onClock(CalendarUnit.MINUTE),
                onClock(CalendarUnit.SECOND),
                onClock(CalendarUnit.MILLISECOND),
                onClock(CalendarUnit.MICROSECOND),
                onClock(CalendarUnit.NANOSECOND),
                DATES.ofWords(
                        "month_interval_between",
                        "The months crossed, as an interval.",
                        giving(DataType.INTERVAL_MONTHS),
                        site -> {
                            Counts counts = new Counts(site);
                            return new IntervalFields(months(site, 1), counts.of(0), counts.of(0)).words(counts);
                        }),
                POINTS.ofWords(
                        "day_time_interval_between",
                        "The days crossed, and the difference of the times of day in milliseconds.",
                        giving(DataType.INTERVAL_DAY_TIME),
                        site -> {
                            Counts counts = new Counts(site);
                            long milli = CalendarUnit.MILLISECOND.nanos();
                            return new IntervalFields(
                                            counts.of(0),
                                            across(site, WallClock::day),
                                            counts.multiply(inDay(site, milli), milli))
                                    .words(counts);
                        }),
                POINTS.ofWords(
                        "month_day_nano_interval_between",
                        "The differences of the months, the days of the month and the times of day.",
                        giving(DataType.INTERVAL),
                        site -> new IntervalFields(
                                        months(site, 1),
                                        across(site, clock -> clock.calendar("dayOfMonth")),
                                        inDay(site, 1))
                                .words(new Counts(site))));
    }

    private static ScalarFunction counting(TimeRule rule, CalendarUnit unit, ScalarFunction.WordBody body) {
        String units = unit.name().toLowerCase(Locale.ROOT) + "s";
        return rule.function(
                units + "_between",
                "The starts of " + units + " crossed from the first to the second.",
                giving(DataType.INT64),
                body);
    }

    private static TimeRule.Result giving(DataType result) {
        return call -> {
            DataType start = call.type(0);
            DataType end = call.type(1);
            boolean timestamps = start instanceof DataType.Timestamp && end instanceof DataType.Timestamp;
            if (TimeRule.Kind.TIME.takes(start) != TimeRule.Kind.TIME.takes(end)
                    || (timestamps && TimeRule.Kind.ZONED.takes(start) != TimeRule.Kind.ZONED.takes(end))) {
                throw new InvalidQueryException(start + " and " + end + " are not on one clock");
            }
            return result;
        };
    }

    private static ScalarFunction inMonths(CalendarUnit unit) {
        return counting(DATES, unit, site -> months(site, unit.months()));
    }

    private static Op months(Site site, long size) {
        return across(
                site,
                clock -> size == 12 ? clock.calendar("year") : clock.counts().wholes(clock.calendar("months"), size));
    }

    private static ScalarFunction onClock(CalendarUnit unit) {
        return counting(unit == CalendarUnit.DAY ? DATES : POINTS, unit, site -> {
            Counts counts = new Counts(site);
            long tick = Resolution.nanos(site.type(0));
            if (unit == CalendarUnit.DAY) {
                return across(site, WallClock::day);
            }
            if (site.type(0).equals(site.type(1))
                    && counts.is(WallClock.of(site, 0).offset(), 0)
                    && tick <= unit.nanos()) {
                return counts.checked(
                        "subtract",
                        counts.rescale(site.word(1), tick, unit.nanos()),
                        counts.rescale(site.word(0), tick, unit.nanos()));
            }
            return counts.join(
                    across(site, WallClock::day), CalendarUnit.DAY.nanos() / unit.nanos(), inDay(site, unit.nanos()));
        });
    }

    private static Op inDay(Site site, long nanos) {
        return across(site, clock -> clock.sinceMidnight(nanos));
    }

    /// A field of the end less that of the start. Two timestamps are read in the start's zone.
    static Op across(Site site, Function<WallClock, Op> field) {
        DataType end = site.type(0) instanceof DataType.Timestamp && site.type(1) instanceof DataType.Timestamp time
                ? Resolution.withUnit(site.type(0), time.unit())
                : site.type(1);
        return new Counts(site)
                .subtract(field.apply(WallClock.of(site, end, site.word(1))), field.apply(WallClock.of(site, 0)));
    }
}
