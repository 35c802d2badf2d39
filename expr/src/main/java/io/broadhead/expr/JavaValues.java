package io.broadhead.expr;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.body.Halves;
import io.broadhead.expr.body.Intervals;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.scalar.Words;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Which Java values each type takes, and the one class in which it gives them back.
final class JavaValues {
    private JavaValues() {}

    /// The type of a literal that has one of its own.
    static DataType typeOf(Object value) {
        return switch (value) {
            case Boolean _ -> DataType.BOOLEAN;
            case Float _ -> DataType.FLOAT32;
            case String _ -> DataType.STRING;
            case BigDecimal number -> {
                long scale = Math.max(number.scale(), 0);
                long precision = Math.max(number.precision() + scale - number.scale(), scale);
                if (precision > DataType.Decimal256.MAX_PRECISION) {
                    throw new InvalidQueryException("the decimal " + number + " has more than 76 digits");
                }
                yield DataType.decimal256((int) precision, (int) scale).decoded();
            }
            case byte[] _, ByteString _ -> DataType.BINARY;
            case LocalDate _ -> DataType.DATE;
            case LocalTime time -> DataType.time(unitFor(time.get(ChronoField.NANO_OF_SECOND)));
            case Duration length -> DataType.duration(unitFor(length.toNanosPart()));
            case Period _, CalendarInterval _ -> DataType.INTERVAL;
            case LocalDateTime time -> DataType.timestamp(unitFor(time.get(ChronoField.NANO_OF_SECOND)));
            case Instant time -> DataType.timestamp(unitFor(time.get(ChronoField.NANO_OF_SECOND)), "UTC");
            case List<?> _, Map<?, ?> _ -> NestedValues.typeOf(List.of(value));
            default ->
                throw new InvalidQueryException(
                        "a " + value.getClass().getName() + " cannot be a literal; use a"
                                + " primitive, String, byte[], BigDecimal, LocalDate, LocalTime, LocalDateTime, Instant, Duration, Period, List, Map, Scalar or Series");
        };
    }

    private static TimeUnit unitFor(int nanos) {
        return nanos % 1000 == 0 ? TimeUnit.MICROSECOND : TimeUnit.NANOSECOND;
    }

    static Object convert(DataType type, Object value) {
        Object converted;
        try {
            converted = attempt(type, value);
        } catch (ArithmeticException | NumberFormatException _) {
            converted = null;
        }
        if (converted == null) {
            Object shown = switch (value) {
                case String text -> Quoting.quote(text);
                case byte[] bytes -> ByteString.of(bytes);
                default -> value;
            };
            throw new InvalidQueryException(
                    type + " cannot hold the " + value.getClass().getSimpleName() + " " + shown);
        }
        return converted;
    }

    private static @Nullable Object attempt(DataType type, Object value) {
        return switch (type) {
            case DataType.Nothing _ -> null;
            case DataType.Bool _ -> value instanceof Boolean ? value : null;
            case DataType.Text _ -> value instanceof String text && isUnicode(text) ? value : null;
            case DataType.Int integer -> value instanceof Number number ? integer(integer, number) : null;
            case DataType.Floating(int bits) -> {
                if (!(value instanceof Number number)) {
                    yield null;
                }
                yield bits == 32 ? (Object) number.floatValue() : (Object) number.doubleValue();
            }
            case DataType.Decimal(int precision, int scale) -> decimal(precision, scale, value);
            case DataType.Decimal256(int precision, int scale) -> decimal(precision, scale, value);
            case DataType.Binary _ ->
                value instanceof byte[] bytes ? ByteString.of(bytes) : value instanceof ByteString ? value : null;
            case DataType.Categories categories ->
                value instanceof String name && categories.codeOf(name) >= 0 ? value : null;
            case DataType.TimeOfDay _ -> value instanceof LocalTime ? checked(type, value) : null;
            case DataType.Elapsed _ -> value instanceof Duration ? checked(type, value) : null;
            case DataType.MonthDayNano _ -> interval(value);
            case DataType.Days _ -> value instanceof LocalDate ? checked(type, value) : null;
            case DataType.Timestamp(var _, String zone) ->
                (zone == null ? value instanceof LocalDateTime : value instanceof Instant)
                        ? checked(type, value)
                        : null;
            case Refined.Named.FLOAT16 -> value instanceof Number number ? Halves.round(number.doubleValue()) : null;
            case Refined refined ->
                attempt(refined.base(), value) instanceof Object boxed && holds(refined, boxed) ? boxed : null;
            case DataType.MapOf map -> value instanceof Map<?, ?> entries ? NestedValues.map(map, entries) : null;
            case DataType.UnionOf union ->
                value instanceof Map.Entry<?, ?> entry ? NestedValues.variant(union.variants(), entry) : null;
            case DataType.ListOf(DataType element) ->
                value instanceof List<?> list ? NestedValues.list(element, list) : null;
            case DataType.StructOf(Schema fields) ->
                value instanceof Map<?, ?> map ? NestedValues.struct(fields, map) : null;
        };
    }

    /// Whether a refined type has a value of its base.
    private static boolean holds(Refined type, Object value) {
        return switch (type) {
            case Refined.FixedBinary(int width) -> ((ByteString) value).length() == width;
            case Refined.FixedList(var _, int size) -> ((List<?>) value).size() == size;
            case Refined.Named.MONTHS -> Intervals.isMonths(Words.low(type, value), Words.high(value));
            case Refined.Named.DAY_TIME -> Intervals.isDayTime(Words.low(type, value), Words.high(value));
            default -> true;
        };
    }

    private static @Nullable Object interval(Object value) {
        return switch (value) {
            case CalendarInterval _ -> value;
            case Period period ->
                new CalendarInterval(Math.toIntExact(period.toTotalMonths()), (int) period.get(ChronoUnit.DAYS), 0);
            case Duration length -> new CalendarInterval(0, 0, length.toNanos());
            default -> null;
        };
    }

    private static Object checked(DataType type, Object temporal) {
        var _ = Words.low(type, temporal);
        return temporal;
    }

    /// Half of a surrogate pair has no UTF-8 form, and would silently become a question mark.
    private static boolean isUnicode(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                return UTF_8.newEncoder().canEncode(text);
            }
        }
        return true;
    }

    private static @Nullable Object integer(DataType.Int type, Number number) {
        BigInteger whole = switch (number) {
            case Byte _, Short _, Integer _, Long _ -> BigInteger.valueOf(number.longValue());
            case Float _, Double _ -> new BigDecimal(number.doubleValue()).toBigIntegerExact();
            default -> bounded(number).toBigIntegerExact();
        };
        return type.holds(whole) ? Words.box(type, whole.longValue(), 0) : null;
    }

    private static @Nullable Object decimal(int precision, int scale, Object value) {
        if (!(value instanceof Number number)) {
            return null;
        }
        BigDecimal scaled = bounded(number).setScale(scale, RoundingMode.UNNECESSARY);
        return scaled.precision() <= precision ? scaled : null;
    }

    /// Refuses a number whose exponent no type reaches, before rescaling spells out its digits.
    private static BigDecimal bounded(Number number) {
        BigDecimal exact = number instanceof BigDecimal decimal ? decimal : new BigDecimal(number.toString());
        if (exact.signum() != 0
                && Math.abs((long) exact.precision() - exact.scale()) > DataType.Decimal256.MAX_PRECISION) {
            throw new ArithmeticException("out of range");
        }
        return exact;
    }
}
