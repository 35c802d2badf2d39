package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.body.Calendars;
import io.broadhead.expr.body.Clocks;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.time.Interval;
import io.broadhead.expr.time.TimeStep;
import io.broadhead.expr.time.Zone;
import java.util.List;
import java.util.function.LongUnaryOperator;

/// The fields of dates and timestamps, and steps through them, all on the wall clock of a timestamp's zone.
final class TimeFunctions {
    private static final TypeRule TIME = TypeRule.common(
            "a date or timestamp",
            1,
            DataType.DATE,
            type -> type instanceof DataType.Days || type instanceof DataType.Timestamp);
    private static final TypeRule TIMESTAMP = TypeRule.common(
            "a timestamp", 1, DataType.timestamp(TimeUnit.MICROSECOND), DataType.Timestamp.class::isInstance);
    private static final String STEPPED = "a date or timestamp, and a literal duration";

    private TimeFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                ScalarFunction.of(
                        "year", "The year, where 0 comes before 1.", TIME.giving(DataType.INT32), TimeFunctions::year),
                ofDay("quarter", "The quarter, from 1 to 4.", "quarter"),
                ofDay("month", "The month, from 1 to 12.", "month"),
                ofDay("day", "The day of the month, from 1.", "dayOfMonth"),
                ofDay("weekday", "The day of the week, from 1 for Monday to 7.", "weekday"),
                ofDay("day_of_year", "The day of the year, from 1.", "dayOfYear"),
                ofClock("hour", "The hour, from 0 to 23."),
                ofClock("minute", "The minute, from 0 to 59."),
                ofClock("second", "The whole second, from 0 to 59."),
                ScalarFunction.of("date_of", "The date.", TIME.giving(DataType.DATE), TimeFunctions::date),
                ScalarFunction.of(
                                "truncate",
                                "The start of the period that holds the value.",
                                TIME.andText(STEPPED, (type, every) -> TimeStep.every(type, Interval.parse(every))),
                                TimeFunctions::truncate)
                        .written(ScalarFunction.Syntax.PATTERN),
                ScalarFunction.of(
                                "offset_by",
                                "The value moved by a duration.",
                                TIME.andText(STEPPED, (type, by) -> TimeStep.of(type, Interval.parse(by))),
                                TimeFunctions::offsetBy)
                        .written(ScalarFunction.Syntax.PATTERN));
    }

    private static ScalarFunction ofDay(String name, String summary, String body) {
        return ScalarFunction.of(
                name, summary, TIME.giving(DataType.INT32), site -> site.call(Calendars.class, body, day(site)));
    }

    private static ScalarFunction ofClock(String name, String summary) {
        return ScalarFunction.of(
                name,
                summary,
                TIMESTAMP.giving(DataType.INT32),
                site -> site.call(Calendars.class, name, onWallClock(site, "secondOfDay")));
    }

    private static Op year(Site site) {
        Op year = site.call(Calendars.class, "year", day(site));
        return isCoarserThan(site, TimeUnit.MILLISECOND) ? in32Bits(site, year) : year;
    }

    private static Op date(Site site) {
        return isCoarserThan(site, TimeUnit.MICROSECOND) ? in32Bits(site, day(site)) : day(site);
    }

    /// A timestamp of a finer unit spans less time, so its fields need no check.
    private static boolean isCoarserThan(Site site, TimeUnit unit) {
        return site.type(0) instanceof DataType.Timestamp time && time.unit().digits() < unit.digits();
    }

    private static Op day(Site site) {
        return site.type(0) instanceof DataType.Days ? site.word(0) : onWallClock(site, "localDay");
    }

    private static Op onWallClock(Site site, String body) {
        DataType.Timestamp type = (DataType.Timestamp) site.type(0);
        Zone zone = Zone.of(type);
        Op second = site.call(
                Integers.class, "floorDivide", site.word(0), type.unit().perSecond());
        Op offset = zone.isFixed()
                ? site.graph().constant(zone.offsetAt(0))
                : site.call(Clocks.class, "offset", site.graph().prepared(zone), second);
        return site.call(Calendars.class, body, second, offset);
    }

    private static Op truncate(Site site) {
        TimeStep step = TimeStep.every(site.type(), Interval.parse(site.text(1)));
        if (step.fixedOrigin().isEmpty()) {
            return moved(site, step::truncate);
        }
        Op origin = site.graph().parameter(step.fixedOrigin().orElseThrow());
        Op length = site.graph().parameter(step.fixedTicks().orElseThrow());
        return shifted(site, "subtract", site.call(Calendars.class, "sincePeriodStart", site.word(0), origin, length));
    }

    private static Op offsetBy(Site site) {
        TimeStep step = TimeStep.of(site.type(), Interval.parse(site.text(1)));
        return step.fixedTicks().isEmpty()
                ? moved(site, step::add)
                : shifted(site, "add", site.graph().parameter(step.fixedTicks().orElseThrow()));
    }

    private static Op shifted(Site site, String operation, Op ticks) {
        site.failIf(site.call(Integers.class, operation + "Overflows", site.word(0), ticks));
        return inRange(site, site.call(Integers.class, operation, site.word(0), ticks));
    }

    private static Op moved(Site site, LongUnaryOperator move) {
        Op prepared = site.graph().prepared(move);
        Op result = site.call(Clocks.class, "move", prepared, site.word(0));
        site.failIf(site.call(Clocks.class, "moveOverflows", prepared, site.word(0), result));
        return inRange(site, result);
    }

    private static Op inRange(Site site, Op time) {
        return site.type() instanceof DataType.Days ? in32Bits(site, time) : time;
    }

    private static Op in32Bits(Site site, Op value) {
        site.failIf(site.call(Integers.class, "outside", value, (long) Integer.MIN_VALUE, (long) Integer.MAX_VALUE));
        return value;
    }
}
