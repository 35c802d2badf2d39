package io.broadhead.expr.catalog;

import io.broadhead.expr.CalendarUnit;
import io.broadhead.expr.DataType;
import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.Option;
import io.broadhead.expr.body.Calendars;
import io.broadhead.expr.body.Ticks;
import io.broadhead.expr.body.Weeks;
import io.broadhead.expr.body.Zones;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.time.Interval;
import io.broadhead.expr.time.Periods;
import java.util.List;

/// Rounding to the boundaries of periods on the wall clock.
final class TimeRounding {
    private static final TimeRule BY_TEXT = TimeRule.of(
            "a date, time, timestamp or duration, and a literal period", TimeRule.Kind.COUNTED, TimeRule.Kind.LITERAL);
    private static final TimeRule BY_OPTIONS = TimeRule.of("a date, time, timestamp or duration", TimeRule.Kind.COUNTED)
            .with(
                    Option.atLeast("multiple", 1, 1),
                    Option.choice("unit", CalendarUnit.DAY),
                    Option.flag("week_starts_monday", true),
                    Option.flag("ceil_is_strictly_greater", false),
                    Option.flag("calendar_based_origin", false));

    private enum Mode {
        FLOOR,
        CEIL,
        STRICT_CEIL,
        NEAREST
    }

    /// How many ticks lie on the wall clock between a value and the two ends of its period.
    private record Position(Op since, Op until) {}

    private TimeRounding() {}

    static List<ScalarFunction> all() {
        return List.of(
                byText("truncate", "The start of the period that holds the value.", Mode.FLOOR),
                byText("round_to_period", "The nearer end of that period, or the later.", Mode.NEAREST),
                byOptions("floor_temporal", "The last boundary that is not after the value.", Mode.FLOOR),
                byOptions("ceil_temporal", "The first boundary that is not before the value.", Mode.CEIL),
                byOptions("round_temporal", "The nearer of those two, or the later.", Mode.NEAREST));
    }

    private static ScalarFunction byText(String name, String summary, Mode mode) {
        return BY_TEXT.function(
                name,
                summary,
                call -> {
                    var _ = Periods.of(call.type(0), Interval.parse(call.text(1)));
                    return call.type(0);
                },
                site -> round(WallClock.of(site, 0), Periods.of(site.type(), Interval.parse(site.text(1))), mode));
    }

    private static ScalarFunction byOptions(String name, String summary, Mode mode) {
        return BY_OPTIONS.function(
                name,
                summary,
                call -> {
                    var _ = periods(call.type(0), call.options());
                    return call.type(0);
                },
                site -> round(
                        WallClock.of(site, 0),
                        periods(site.type(), site.options()),
                        mode == Mode.CEIL && site.options().flag("ceil_is_strictly_greater")
                                ? Mode.STRICT_CEIL
                                : mode));
    }

    private static Periods periods(DataType type, FunctionOptions options) {
        return Periods.of(
                type,
                options.integer("multiple"),
                options.choice("unit", CalendarUnit.class),
                options.flag("week_starts_monday") ? Weeks.MONDAY : Weeks.SUNDAY,
                options.flag("calendar_based_origin"));
    }

    private static Op round(WallClock clock, Periods periods, Mode mode) {
        if (periods.kind() == Periods.Kind.NONE) {
            return clock.value();
        }
        Counts counts = clock.counts();
        Position wall = periods.areWholeDays() ? amongDays(clock, periods) : amongTicks(clock, periods);
        Op since = elapsed(clock, periods, "since", wall.since());
        Op until = elapsed(clock, periods, "until", wall.until());
        Op result = switch (mode) {
            case FLOOR -> counts.checked("subtract", clock.value(), since);
            case CEIL -> counts.checked("add", clock.value(), counts.select(counts.equal(since, 0), 0, until));
            case STRICT_CEIL -> counts.checked("add", clock.value(), until);
            case NEAREST ->
                counts.checked("add", clock.value(), counts.site().call(Ticks.class, "toNearer", since, until));
        };
        // A time of day has no 24:00, and the midnight after it is 00:00.
        return clock.type() instanceof DataType.TimeOfDay
                ? counts.rest(result, clock.perDay())
                : counts.inRange(result);
    }

    private static Op elapsed(WallClock clock, Periods periods, String body, Op ticks) {
        Counts counts = clock.counts();
        return clock.zone().isFixed()
                ? ticks
                : counts.site()
                        .call(
                                Zones.class,
                                body,
                                clock.offsets(),
                                clock.period(),
                                clock.value(),
                                clock.perSecond(),
                                ticks,
                                counts.size(periods.areWholeDays() ? 0 : periods.length()));
    }

    private static Position amongTicks(WallClock clock, Periods periods) {
        Counts counts = clock.counts();
        Op length = counts.size(periods.length());
        Op since = periods.kind() == Periods.Kind.TICKS
                ? intoTicks(clock, length)
                : counts.rest(intoTicks(clock, counts.of(periods.origin())), length);
        return new Position(since, counts.subtract(length, since));
    }

    private static Op intoTicks(WallClock clock, Op length) {
        Counts counts = clock.counts();
        Op phase = counts.rest(counts.multiply(clock.offset(), -clock.perSecond()), length);
        return counts.is(clock.offset(), 0)
                ? counts.rest(clock.value(), length)
                : counts.site().call(Ticks.class, "sinceStart", clock.value(), phase, length);
    }

    private static Position amongDays(WallClock clock, Periods periods) {
        Counts counts = clock.counts();
        Site site = counts.site();
        boolean months = periods.kind() == Periods.Kind.MONTHS || periods.kind() == Periods.Kind.MONTHS_IN_YEAR;
        Op count = months ? clock.calendar("months") : clock.day();
        Op sinceOrigin = switch (periods.kind()) {
            case DAYS_IN_MONTH -> counts.subtract(clock.calendar("dayOfMonth"), 1);
            case DAYS_IN_WEEK_YEAR ->
                counts.add(
                        counts.multiply(TimeFieldFunctions.week(clock, periods.origin(), Weeks.MAJORITY, false), 7),
                        TimeFieldFunctions.dayOfWeek(clock, periods.origin(), -7));
            case MONTHS_IN_YEAR -> counts.rest(count, 12);
            default -> counts.subtract(count, periods.origin());
        };
        Op length = counts.size(periods.length());
        Op first = counts.subtract(count, counts.rest(sinceOrigin, length));
        Op next = counts.add(first, length);
        if (months) {
            // The start of a single month is known from the day alone, which costs less.
            first = periods.length() == 1
                    ? counts.subtract(clock.day(), counts.subtract(clock.calendar("dayOfMonth"), 1))
                    : site.call(Calendars.class, "firstDay", first);
            next = site.call(Calendars.class, "firstDay", next);
        }
        return new Position(clock.ticksSince(first), counts.subtract(0, clock.ticksSince(next)));
    }
}
