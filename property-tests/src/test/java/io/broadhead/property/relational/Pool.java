package io.broadhead.property.relational;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.generate.Rows;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The values from which all tables of a scenario draw, so that their keys meet whatever their types.
final class Pool {
    private static final Duration DAY = Duration.ofDays(1);

    /// From here up, a decimal with a scale need not become the nearest float, so none holds such a value.
    private static final double ROUNDS_TWICE = 1e14;

    /// Neighbours that a narrower type or a float would confuse.
    private static final List<List<Object>> EDGES = List.of(
            List.of(0.0, -0.0, Double.NaN, Double.longBitsToDouble(-1)),
            List.of(0.0, -0.0, Double.NaN),
            List.of(0.5, 1.5, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY),
            List.of(-1, 255, 127, -128, 257),
            List.of(-1, (1L << 32) - 1, (1L << 32) + 1, 1 << 24, (1 << 24) + 1),
            List.of(1L << 53, (1L << 53) + 1, 1L << 60),
            List.of(
                    -1,
                    Long.MIN_VALUE,
                    Long.MAX_VALUE,
                    new BigInteger("18446744073709551615"),
                    BigInteger.TWO.pow(63)));

    private static final List<Object> WORDS = List.of("", "n/a", "n/a", "é", "warehouse-north-1", "warehouse-north-2");
    private static final List<Duration> OFFSETS =
            List.of(Duration.ofNanos(1), Duration.ofMillis(-1), Duration.ofSeconds(1), Duration.ofHours(12));

    private final Dice dice;
    private final boolean zoned;
    private final Map<Kind, List<Object>> coarse = new EnumMap<>(Kind.class);
    private final Map<Kind, List<Object>> fine;

    /// @param keys how many values a fine key has, or 0 for as few as the other columns
    Pool(int keys, Dice dice) {
        this.dice = dice;
        this.zoned = dice.oneIn(4);
        coarse.put(Kind.NUMBER, mixed(List.of(0, 1, 2, 3), dice.oneIn(3) ? List.of() : dice.pick(EDGES)));
        coarse.put(Kind.STRING, mixed(List.of("1", "2", "30"), dice.several(1, 2, () -> dice.pick(WORDS))));
        coarse.put(
                Kind.TIME,
                mixed(
                        List.of(day(-1), day(0), day(1)),
                        dice.several(0, 3, () -> time(day(dice.between(0, 1)), dice.pick(OFFSETS)))));
        coarse.put(Kind.BOOLEAN, List.of(true, false));
        this.fine = new EnumMap<>(coarse);
        if (keys > 0) {
            long start = dice.pick(List.of(0L, 1L, -keys / 2L, 1L << 40));
            long stride = dice.pick(List.of(1L, 1L, 1L, 3L, 1009L, 1L << 32));
            String prefix = dice.pick(List.of("", "k", "warehouse-north-"));
            fine.put(
                    Kind.NUMBER,
                    mixed(series(keys, i -> start + i * stride), dice.oneIn(3) ? dice.pick(EDGES) : List.of()));
            fine.put(Kind.STRING, series(keys, i -> prefix + i));
            fine.put(Kind.TIME, series(keys, i -> day(i - keys / 2)));
        }
    }

    /// A value that the column's literals may have.
    Object literal(String column) {
        Object value = dice.pick(values(column));
        return value instanceof Double real && !Double.isFinite(real) ? 1 : value;
    }

    Rows table(List<String> names, int count) {
        List<List<Scalar>> columns = new ArrayList<>();
        List<DataType> types = new ArrayList<>();
        for (String name : names) {
            List<Object> values = values(name);
            DataType type = Stream.generate(() -> Kind.of(name).type(zoned, dice))
                    .filter(candidate ->
                            !held(candidate, values.get(values.size() / 4)).isNull())
                    .findFirst()
                    .orElseThrow();
            types.add(type);
            columns.add(column(type, values, count));
        }
        return new Rows(Schema.of(names, types), columns);
    }

    /// A column may lack some of the values, and may have them in order, which makes its keys unique if there
    /// are enough.
    private List<Scalar> column(DataType type, List<Object> all, int count) {
        List<Object> values = dice.oneIn(3) ? all.subList(0, dice.between(1 + all.size() / 3, all.size())) : all;
        int nullPercent = dice.pick(List.of(0, 0, 0, 0, 10, 10, 25));
        boolean inOrder = dice.oneIn(3);
        List<Scalar> column = new ArrayList<>();
        for (int row = 0; row < count; row++) {
            Scalar value =
                    held(type, inOrder ? values.get((int) ((long) row * values.size() / count)) : dice.pick(values));
            column.add(
                    dice.between(1, 100) <= nullPercent
                            ? Scalar.of(type, null)
                            : value.isNull() ? held(type, dice.pick(values)) : value);
        }
        return column;
    }

    private List<Object> values(String column) {
        return (Kind.isFine(column) ? fine : coarse).get(Kind.of(column));
    }

    /// The value, or null if the type cannot hold it.
    private static Scalar held(DataType type, Object value) {
        if (type.decoded() instanceof DataType.Decimal decimal
                && decimal.scale() > 0
                && value instanceof Number number
                && Math.abs(number.doubleValue()) >= ROUNDS_TWICE) {
            return Scalar.of(type, null);
        }
        boolean isDate = type.decoded() instanceof DataType.Days
                && value instanceof LocalDateTime time
                && time.toLocalTime().toNanoOfDay() == 0;
        try {
            return Scalar.of(type, isDate ? ((LocalDateTime) value).toLocalDate() : value);
        } catch (InvalidQueryException _) {
            return Scalar.of(type, null);
        }
    }

    private Object day(int number) {
        return time(zoned ? Instant.EPOCH : LocalDate.EPOCH.atStartOfDay(), DAY.multipliedBy(number));
    }

    private static Object time(Object start, Duration later) {
        return ((Temporal) start).plus(later);
    }

    private static List<Object> series(int count, IntFunction<Object> value) {
        return IntStream.range(0, count).mapToObj(value).toList();
    }

    private static List<Object> mixed(List<?> common, List<?> rare) {
        return Stream.<Object>concat(common.stream(), rare.stream()).toList();
    }
}
