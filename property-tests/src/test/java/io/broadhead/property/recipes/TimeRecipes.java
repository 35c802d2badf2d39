package io.broadhead.property.recipes;

import static io.broadhead.expr.Exprs.lit;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Scalar;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.generate.Moments;
import io.broadhead.property.generate.Recipe;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

final class TimeRecipes {
    private static final List<String> DURATIONS = List.of(
            "1d", "3d", "48h", "1w", "2w", "1mo", "5mo", "1q", "1y", "7y", "1h", "2h", "15m", "45m", "7s", "250ms",
            "700us", "3ns", "2d12h", "1mo1d", "-1d", "-1y2mo", "-90m", "0s", "3i");
    private static final List<String> WRITTEN = List.of(
            "%Y-%m-%dT%H:%M:%S",
            "%F %T%.f%:z",
            "%a %A %b %B %h",
            "%C|%y|%G|%g|%V|%U|%W|%u|%w|%j",
            "%I:%M %p %P|%l|%k|%e",
            "%-d/%-m %_H %0e %-j",
            "%f %3f %9f%.3f%.6f",
            "%s %z",
            "%c",
            "%D %R %x %X %r",
            "é%%%n%ta longer literal%H");

    /// Each format that is read, and the same in java.time's notation.
    private static final List<List<String>> READ = List.of(
            List.of("", "uuuu-MM-dd"),
            List.of("", "HH:mm:ss.SSS"),
            List.of("", "uuuu-MM-dd'T'HH:mm:ss.SSSSSS"),
            List.of("", "uuuu-MM-dd HH:mmxxx"),
            List.of("%d/%m/%Y %H:%M:%S.%f", "d/M/uuuu HH:mm:ss.SSS"),
            List.of("%B %d, %y %I:%M%p", "MMMM d, uu h:mma"),
            List.of("%Y/%j %H:%M %z", "uuuu/DDD HH:mm xx"));

    private static final List<Integer> FIELD_LIMITS = List.of(2300, 13, 32, 24, 60, 60, 1_000_000);

    private TimeRecipes() {}

    static List<Recipe> all() {
        return List.of(
                dated(
                        "millennium",
                        "century",
                        "year",
                        "quarter",
                        "month",
                        "day",
                        "day_of_year",
                        "days_in_month",
                        "is_leap_year",
                        "year_month_day",
                        "weekday",
                        "iso_week",
                        "iso_year",
                        "iso_calendar",
                        "us_week",
                        "us_year",
                        "week",
                        "date_of",
                        "month_start",
                        "month_end",
                        "epoch",
                        "local_timestamp",
                        "utc_offset",
                        "years_between",
                        "quarters_between",
                        "months_between",
                        "days_between",
                        "month_interval_between",
                        "base_utc_offset",
                        "dst_offset",
                        "is_dst"),
                dated("day_of_week", "weeks_between").option("week_start", dice -> dice.between(1, 7)),
                temporal(
                        "hour",
                        "minute",
                        "second",
                        "millisecond",
                        "microsecond",
                        "nanosecond",
                        "microsecond_of_second",
                        "nanosecond_of_second",
                        "time_of",
                        "cast_time_unit",
                        "interval_month_field",
                        "interval_day_field",
                        "interval_nanosecond_field",
                        "hours_between",
                        "minutes_between",
                        "seconds_between",
                        "milliseconds_between",
                        "microseconds_between",
                        "nanoseconds_between",
                        "day_time_interval_between",
                        "month_day_nano_interval_between"),
                temporal("subsecond", "duration_total").inexact(),
                temporal("truncate", "round_to_period", "offset_by")
                        .followedBy(operands -> List.of(lit(operands.dice().pick(DURATIONS)))),
                temporal("floor_temporal", "ceil_temporal", "round_temporal")
                        .option("multiple", dice -> dice.pick(List.of(1, 1, 2, 3, 5, 7, 15, 45))),
                temporal("add_duration")
                        .followedBy(operands -> another(operands, DataType.duration(Moments.unit(operands.dice())))),
                dated("add_interval").followedBy(operands -> another(operands, DataType.INTERVAL)),
                dated("combine")
                        .followedBy(operands -> another(operands, DataType.time(Moments.unit(operands.dice())))),
                business("is_business_day", "business_day_count"),
                business("add_business_days")
                        .followedBy(operands -> List.of(field(operands, 40).sub(20))),
                dated("assume_timezone")
                        .option(
                                "timezone",
                                dice -> dice.pick(Moments.ZONES.subList(0, dice.oneIn(2) ? 3 : Moments.ZONES.size()))),
                dated("to_timezone").option("timezone", TimeRecipes::zoneOrNone),
                constructor("make_date", 1, 3),
                constructor("make_time", 4, 7),
                constructor("make_timestamp", 1, 7),
                dated("replace_time_fields")
                        .followedBy(operands -> FIELD_LIMITS.stream()
                                .map(limit -> operands.dice().oneIn(4) ? field(operands, limit) : lit(null))
                                .toList()),
                dated("date_ranges", "datetime_ranges")
                        .followedBy(operands -> List.of(operands.first()
                                .dt()
                                .offsetBy(operands.dice().pick(List.of("-1d", "0d", "3d", "2mo")))))
                        .option("interval", dice -> dice.pick(List.of("1d", "2w", "1mo", "17h", "1d1ns", "0s"))),
                temporal("time_ranges").option("interval", dice -> dice.pick(List.of("1h", "47m", "1d", "1mo"))),
                temporal("strftime").option("format", dice -> dice.pick(WRITTEN)),
                reading("strptime").option("timezone", TimeRecipes::zoneOrNone),
                reading("parse_date", "parse_time"));
    }

    private static Recipe dated(String... functions) {
        return Recipe.of(functions).on(Moments::dated, Moments::value);
    }

    private static Recipe temporal(String... functions) {
        return Recipe.of(functions).on(Moments::any, Moments::value);
    }

    private static List<Expr> another(Recipe.Operands operands, DataType type) {
        return List.of(operands.typed(
                type.getClass()::isInstance, lit(Scalar.of(type, Moments.value(type, operands.dice())))));
    }

    private static Recipe business(String... functions) {
        return dated(functions)
                .option("week_mask", dice -> dice.pick(List.of("1111100", "1111100", "1111001", "0010000", "1111111")))
                .option(
                        "holidays",
                        dice -> String.join(
                                " ",
                                dice.several(
                                        0,
                                        60,
                                        () -> Moments.wall(dice).toLocalDate().toString())));
    }

    private static Object zoneOrNone(Dice dice) {
        return dice.oneIn(3) ? "" : dice.pick(Moments.ZONES.subList(0, 3));
    }

    /// A number from 0 up to `limit`, which is often just too much for a field.
    private static Expr field(Recipe.Operands operands, int limit) {
        Expr literal = lit(operands.dice().between(0, limit));
        return operands.dice().oneIn(2)
                ? literal
                : operands.typed(DataType.Int.class::isInstance, literal)
                        .tryCast(DataType.INT32)
                        .mod(limit + 1);
    }

    /// The first field is a column, and the others are those of [#FIELD_LIMITS] in a range.
    private static Recipe constructor(String function, int from, int to) {
        return Recipe.of(function)
                .on(_ -> DataType.INT32, (_, dice) -> dice.between(-1, FIELD_LIMITS.get(from - 1)))
                .followedBy(operands -> FIELD_LIMITS.subList(from, to).stream()
                        .map(limit -> field(operands, limit))
                        .toList());
    }

    private static Recipe reading(String... functions) {
        return Recipe.of(functions)
                .option("format", dice -> dice.pick(READ).getFirst())
                .on(_ -> DataType.STRING, (_, dice) -> text(dice));
    }

    /// A time in one of the formats, now and then with a fault.
    private static String text(Dice dice) {
        String text = DateTimeFormatter.ofPattern(dice.pick(READ).getLast(), Locale.US)
                .format(Moments.wall(dice)
                        .withNano(dice.between(0, 999_999_999))
                        .atOffset(ZoneOffset.ofTotalSeconds(900 * dice.between(-48, 56))));
        return switch (dice.between(1, 12)) {
            case 1 -> text + "x";
            case 2 -> text.replace("-03-", "-02-").replace("/3/", "/2/");
            case 3 -> text.replace(":00", ":70");
            default -> text;
        };
    }
}
