package io.broadhead.expr;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.scalar.Words;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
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
                if (precision > DataType.Decimal.MAX_PRECISION) {
                    throw new InvalidQueryException("the decimal " + number + " has more than 38 digits");
                }
                yield DataType.decimal((int) precision, (int) scale);
            }
            case LocalDate _ -> DataType.DATE;
            case LocalDateTime time -> DataType.timestamp(unitFor(time));
            case Instant time -> DataType.timestamp(unitFor(time), "UTC");
            case List<?> _, Map<?, ?> _ -> NestedValues.typeOf(List.of(value));
            default ->
                throw new InvalidQueryException(
                        "a " + value.getClass().getName() + " cannot be a literal; use a"
                                + " primitive, String, BigDecimal, LocalDate, LocalDateTime, Instant, List, Map, Scalar or Series");
        };
    }

    private static TimeUnit unitFor(Temporal time) {
        return time.getLong(ChronoField.NANO_OF_SECOND) % 1000 == 0 ? TimeUnit.MICROSECOND : TimeUnit.NANOSECOND;
    }

    static Object convert(DataType type, Object value) {
        Object converted;
        try {
            converted = attempt(type, value);
        } catch (ArithmeticException | NumberFormatException _) {
            converted = null;
        }
        if (converted == null) {
            String shown = value instanceof String text ? Quoting.quote(text) : value.toString();
            throw new InvalidQueryException(
                    type + " cannot hold the " + value.getClass().getSimpleName() + " " + shown);
        }
        return converted;
    }

    private static @Nullable Object attempt(DataType type, Object value) {
        return switch (type) {
            case DataType.Bool _ -> value instanceof Boolean ? value : null;
            case DataType.Text _ -> value instanceof String text && isUnicode(text) ? value : null;
            case DataType.Int integer -> value instanceof Number number ? integer(integer, number) : null;
            case DataType.Floating(int bits) -> {
                if (!(value instanceof Number number)) {
                    yield null;
                }
                yield bits == 32 ? (Object) number.floatValue() : (Object) number.doubleValue();
            }
            case DataType.Decimal decimal -> value instanceof Number number ? decimal(decimal, number) : null;
            case DataType.Days _ -> value instanceof LocalDate ? checked(type, value) : null;
            case DataType.Timestamp(var _, String zone) ->
                (zone == null ? value instanceof LocalDateTime : value instanceof Instant)
                        ? checked(type, value)
                        : null;
            case DataType.Dictionary(DataType values) -> attempt(values, value);
            case DataType.ListOf(DataType element) ->
                value instanceof List<?> list ? NestedValues.list(element, list) : null;
            case DataType.StructOf(Schema fields) ->
                value instanceof Map<?, ?> map ? NestedValues.struct(fields, map) : null;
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

    private static @Nullable Object decimal(DataType.Decimal type, Number number) {
        BigDecimal scaled = bounded(number).setScale(type.scale(), RoundingMode.UNNECESSARY);
        return scaled.precision() <= type.precision() ? scaled : null;
    }

    /// Refuses a number whose exponent no type reaches, before rescaling spells out its digits.
    private static BigDecimal bounded(Number number) {
        BigDecimal exact = number instanceof BigDecimal decimal ? decimal : new BigDecimal(number.toString());
        if (exact.signum() != 0
                && Math.abs((long) exact.precision() - exact.scale()) > DataType.Decimal.MAX_PRECISION) {
            throw new ArithmeticException("out of range");
        }
        return exact;
    }
}
