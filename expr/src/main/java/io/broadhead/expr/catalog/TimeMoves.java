package io.broadhead.expr.catalog;

import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.time.Interval;
import io.broadhead.expr.time.Resolution;
import io.broadhead.expr.time.TimeStep;
import java.util.List;

/// Moving dates and timestamps along the calendar of their zones.
final class TimeMoves {
    private TimeMoves() {}

    static List<ScalarFunction> all() {
        return List.of(
                TimeRule.of("a date or timestamp, and a literal duration", TimeRule.Kind.DATED, TimeRule.Kind.LITERAL)
                        .function(
                                "offset_by",
                                "The value moved by a duration.",
                                call -> {
                                    var _ = TimeStep.of(call.type(0), Interval.parse(call.text(1)));
                                    return call.type(0);
                                },
                                TimeMoves::offsetBy),
                TimeRule.of(
                                "a time, timestamp or duration, and a duration",
                                TimeRule.Kind.WITH_UNIT,
                                TimeRule.Kind.DURATION)
                        .function(
                                "add_duration",
                                "The sum in the first's unit, to which the second is cut.",
                                TimeRule.Result.SAME,
                                TimeMoves::addDuration),
                TimeRule.of("a date or timestamp, and an interval", TimeRule.Kind.DATED, TimeRule.Kind.INTERVAL)
                        .function(
                                "add_interval",
                                "The value moved by an interval.",
                                TimeRule.Result.SAME,
                                site -> byInterval(WallClock.of(site, 0), IntervalFields.of(site, 1), 1)),
                TimeRule.DATED.function(
                        "month_start",
                        "The month's first day, at the same time.",
                        TimeRule.Result.SAME,
                        site -> toDayOfMonth(WallClock.of(site, 0), 1)),
                TimeRule.DATED.function(
                        "month_end",
                        "The month's last day, at the same time.",
                        TimeRule.Result.SAME,
                        site -> toDayOfMonth(
                                WallClock.of(site, 0), WallClock.of(site, 0).calendar("daysInMonth"))));
    }

    private static Op offsetBy(Site site) {
        Counts counts = new Counts(site);
        Interval by = Interval.parse(site.text(1));
        TimeStep step = TimeStep.of(site.type(), by);
        return step.fixedTicks().isPresent()
                ? counts.inRange(counts.checked(
                        "add",
                        site.word(0),
                        site.graph().parameter(step.fixedTicks().orElseThrow())))
                : WallClock.of(site, 0)
                        .moved(part(counts, by.months()), part(counts, step.days()), part(counts, step.ticks()));
    }

    private static Op part(Counts counts, long count) {
        return count == 0 ? counts.of(0) : counts.site().graph().parameter(count);
    }

    private static Op addDuration(Site site) {
        Counts counts = new Counts(site);
        long from = Resolution.nanos(site.type(1));
        long to = Resolution.nanos(site.type());
        return counts.inRange(counts.join(
                counts.shorten(site.word(1), from, Math.max(from, to)), Math.max(from, to) / to, site.word(0)));
    }

    /// Moves forward, or backward for a `sign` of -1.
    static Op byInterval(WallClock clock, IntervalFields interval, long sign) {
        Counts counts = clock.counts();
        if (clock.isDate()) {
            counts.site()
                    .failIf(counts.unequal(interval.nanos(), 0), "is not a date: cast the date to a timestamp first");
        }
        Op ticks = clock.isDate()
                ? counts.of(0)
                : counts.checked("multiply", counts.divide(interval.nanos(), Resolution.nanos(clock.type())), sign);
        return clock.moved(counts.multiply(interval.months(), sign), counts.multiply(interval.days(), sign), ticks);
    }

    private static Op toDayOfMonth(WallClock clock, Object day) {
        return clock.movedByDays(clock.counts().subtract(day, clock.calendar("dayOfMonth")));
    }
}
