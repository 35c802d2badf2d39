package io.broadhead.expr.catalog;

import io.broadhead.expr.CalendarUnit;
import io.broadhead.expr.DataType;
import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.Option;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.body.Conversions;
import io.broadhead.expr.body.Floats;
import io.broadhead.expr.body.Ticks;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.time.Resolution;
import java.util.List;
import java.util.function.Function;

/// Between temporal values and the numbers of units that they count.
final class TimeCounts {
    private static final TimeRule INTERVAL = TimeRule.of("an interval", TimeRule.Kind.INTERVAL);
    private static final TimeRule INTEGER = TimeRule.of("an integer", TimeRule.Kind.INTEGER);

    private TimeCounts() {}

    static List<ScalarFunction> all() {
        return List.of(
                TimeRule.DATED
                        .with(TimeRule.unitUpTo(CalendarUnit.DAY, CalendarUnit.MICROSECOND))
                        .function(
                                "epoch",
                                "The whole units since 1970 began in UTC.",
                                DataType.INT64,
                                site -> new Counts(site)
                                        .rescale(
                                                site.word(0),
                                                Resolution.nanos(site.type(0)),
                                                unit(site.options()).nanos())),
                INTEGER.with(TimeRule.unitUpTo(CalendarUnit.DAY, CalendarUnit.SECOND))
                        .function(
                                "from_epoch",
                                "The date so many days after 1970 began, or else the timestamp.",
                                call -> sinceEpoch(unit(call.options())),
                                TimeCounts::fromCount),
                TimeRule.of("a duration", TimeRule.Kind.DURATION)
                        .with(
                                TimeRule.unitUpTo(CalendarUnit.WEEK, CalendarUnit.SECOND),
                                Option.flag("fractional", false))
                        .function(
                                "duration_total",
                                "The units in a duration: whole toward zero, or with their fraction.",
                                call -> call.options().flag("fractional") ? DataType.FLOAT64 : DataType.INT64,
                                TimeCounts::total),
                INTEGER.with(TimeRule.unitUpTo(CalendarUnit.WEEK, CalendarUnit.SECOND))
                        .function(
                                "make_duration",
                                "The duration of so many units.",
                                call -> DataType.duration(holding(unit(call.options()))),
                                TimeCounts::fromCount),
                TimeRule.of("a time, timestamp or duration", TimeRule.Kind.WITH_UNIT)
                        .with(Option.choice("unit", TimeUnit.MICROSECOND))
                        .function(
                                "cast_time_unit",
                                "The value in another unit, rounded down, or toward zero for a duration.",
                                call -> Resolution.withUnit(
                                        call.type(0), call.options().choice("unit", TimeUnit.class)),
                                site -> TimeCasts.inResultUnit(WallClock.of(site, 0), site.word(0), true, false)),
                TimeRule.of("integers", TimeRule.Kind.INTEGER, TimeRule.Kind.INTEGER, TimeRule.Kind.INTEGER)
                        .ofWords(
                                "make_interval",
                                "The interval of some months, days and nanoseconds.",
                                TimeRule.Result.is(DataType.INTERVAL),
                                site -> new IntervalFields(site.word(0), site.word(1), site.word(2))
                                        .words(new Counts(site))),
                field("month", DataType.INT32, IntervalFields::months),
                field("day", DataType.INT32, IntervalFields::days),
                field("nanosecond", DataType.INT64, IntervalFields::nanos));
    }

    private static ScalarFunction field(String unit, DataType type, Function<IntervalFields, Op> field) {
        return INTERVAL.function(
                "interval_" + unit + "_field",
                "An interval's " + unit + "s.",
                type,
                site -> field.apply(IntervalFields.of(site, 0)));
    }

    private static CalendarUnit unit(FunctionOptions options) {
        return options.choice("unit", CalendarUnit.class);
    }

    private static TimeUnit holding(CalendarUnit unit) {
        return unit == CalendarUnit.NANOSECOND ? TimeUnit.NANOSECOND : TimeUnit.MICROSECOND;
    }

    private static DataType sinceEpoch(CalendarUnit unit) {
        return switch (unit) {
            case DAY -> DataType.DATE;
            case MILLISECOND -> DataType.timestamp(TimeUnit.MILLISECOND);
            default -> DataType.timestamp(holding(unit));
        };
    }

    private static Op fromCount(Site site) {
        Counts counts = new Counts(site);
        return counts.inRange(
                counts.rescale(site.word(0), unit(site.options()).nanos(), Resolution.nanos(site.type())));
    }

    private static Op total(Site site) {
        long tick = Resolution.nanos(site.type(0));
        long unit = unit(site.options()).nanos();
        if (site.type() instanceof DataType.Int) {
            return new Counts(site).shorten(site.word(0), tick, unit);
        }
        return tick > unit
                ? site.call(
                        Floats.class,
                        "multiply",
                        site.call(Conversions.class, "toDouble", site.word(0)),
                        (double) tick / unit)
                : site.call(Ticks.class, "fraction", site.word(0), unit / tick);
    }
}
