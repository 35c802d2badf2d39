package io.broadhead.expr.scalar;

import io.broadhead.expr.CalendarInterval;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Refined;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.body.Intervals;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;

/// Converts between boxed values and the one or two 64-bit words that hold every flat type but those of [Spans].
///
/// Integers are sign- or zero-extended, floats are their bits, decimals are unscaled, and dates and timestamps count
/// their units from 1970. Times and durations count units too, an enum is its code, and [Intervals] has the rest.
public final class Words {
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    private Words() {}

    /// The low word of a value that is boxed as [Scalar] describes.
    ///
    /// @throws ArithmeticException if a date or time is out of range, or finer than its unit
    public static long low(DataType type, Object value) {
        return switch (value) {
            case Boolean flag -> flag ? 1 : 0;
            case Float number -> Float.floatToRawIntBits(number);
            case Double number -> Double.doubleToRawLongBits(number);
            case BigDecimal number -> number.unscaledValue().longValue();
            case Number number -> number.longValue();
            case LocalDate date -> Math.toIntExact(date.toEpochDay());
            case LocalDateTime time -> low(type, time.toInstant(ZoneOffset.UTC));
            case Instant time ->
                count(time.getEpochSecond(), time.getNano(), ((DataType.Timestamp) type.decoded()).unit());
            case LocalTime time ->
                count(
                        time.toSecondOfDay(),
                        time.get(ChronoField.NANO_OF_SECOND),
                        ((DataType.TimeOfDay) type.decoded()).unit());
            case Duration length ->
                count(length.getSeconds(), length.getNano(), ((DataType.Elapsed) type.decoded()).unit());
            case CalendarInterval interval -> Intervals.low(interval.nanos());
            case String name when type.decoded() instanceof DataType.Categories categories -> categories.codeOf(name);
            default -> throw new IllegalArgumentException(type + " is not held in words");
        };
    }

    private static long count(long seconds, int nanos, TimeUnit unit) {
        return BigDecimal.valueOf(seconds)
                .add(BigDecimal.valueOf(nanos, 9))
                .movePointRight(unit.digits())
                .longValueExact();
    }

    /// The high word of a decimal or an interval, and 0 for anything else.
    public static long high(Object value) {
        return switch (value) {
            case BigDecimal number -> number.unscaledValue().shiftRight(64).longValue();
            case CalendarInterval(int months, int days, var _) -> Intervals.high(months, days);
            default -> 0;
        };
    }

    /// The value in these words. `high` is read only for an interval, or a decimal of more than 18 digits.
    public static Object box(DataType type, long low, long high) {
        return switch (type) {
            case DataType.Bool _ -> low != 0;
            case DataType.Int(int bits, boolean signed) ->
                boxInteger(signed ? bits : bits * 2, signed ? low : low & (-1L >>> (64 - bits)));
            case DataType.Floating(int bits) ->
                bits == 32 ? (Object) Float.intBitsToFloat((int) low) : (Object) Double.longBitsToDouble(low);
            case DataType.Decimal decimal ->
                decimal.wide()
                        ? new BigDecimal(join(low, high), decimal.scale())
                        : BigDecimal.valueOf(low, decimal.scale());
            case DataType.Days _ -> LocalDate.ofEpochDay(low);
            case DataType.Timestamp timestamp -> boxTime(timestamp, low);
            case DataType.TimeOfDay(TimeUnit unit) -> LocalTime.MIDNIGHT.plus(duration(unit, low));
            case DataType.Elapsed(TimeUnit unit) -> duration(unit, low);
            case DataType.MonthDayNano _ ->
                new CalendarInterval((int) Intervals.months(high), (int) Intervals.days(high), Intervals.nanos(low));
            case DataType.Categories categories -> categories.names().get((int) low);
            case Refined refined -> box(refined.base(), low, high);
            case DataType.Nothing _, DataType.Text _, DataType.Binary _, DataType.Decimal256 _, DataType.Nested _ ->
                throw new IllegalArgumentException(type + " is not held in words");
        };
    }

    private static Object boxInteger(int signedBits, long value) {
        return switch (signedBits) {
            case 8 -> Byte.valueOf((byte) value);
            case 16 -> Short.valueOf((short) value);
            case 32 -> Integer.valueOf((int) value);
            case 64 -> Long.valueOf(value);
            default -> join(value, 0);
        };
    }

    private static Duration duration(TimeUnit unit, long count) {
        long perSecond = unit.perSecond();
        return Duration.ofSeconds(
                Math.floorDiv(count, perSecond), Math.floorMod(count, perSecond) * (NANOS_PER_SECOND / perSecond));
    }

    private static Object boxTime(DataType.Timestamp type, long count) {
        Duration elapsed = duration(type.unit(), count);
        try {
            LocalDateTime time = LocalDateTime.ofEpochSecond(elapsed.getSeconds(), elapsed.getNano(), ZoneOffset.UTC);
            return type.zone() == null ? time : time.toInstant(ZoneOffset.UTC);
        } catch (DateTimeException e) {
            throw new ComputeException(
                    count + " " + type.unit().symbol() + " from 1970 is beyond the years of java.time", e);
        }
    }

    /// The signed 128-bit integer in two words.
    public static BigInteger join(long low, long high) {
        return high == low >> 63
                ? BigInteger.valueOf(low)
                : new BigInteger(
                        ByteBuffer.allocate(16).putLong(high).putLong(low).array());
    }
}
