package io.broadhead.property.generate;

import io.broadhead.expr.CalendarInterval;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Refined;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.scalar.Words;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalTime;
import java.util.List;
import java.util.stream.Collectors;

/// Draws values that are not null. Tame ones are small, so they often meet and seldom overflow. The others crowd the
/// edges of their types.
public final class Values {
    private static final double NEGATIVE_NAN = Double.longBitsToDouble(0xFFF8_0000_0000_0000L);
    private static final long SECONDS_PER_DAY = 86_400;

    /// More seconds than this overflow when Parquet stores them as milliseconds.
    private static final int BITS_OF_SECONDS = 53;

    private static final List<Double> SPECIAL_FLOATS =
            List.of(0.0, -0.0, Double.NaN, NEGATIVE_NAN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);

    private static final List<Double> EDGE_FLOATS = List.of(
            Double.MAX_VALUE,
            Double.MIN_VALUE,
            Double.MIN_NORMAL,
            (double) Float.MAX_VALUE,
            (double) Float.MIN_VALUE,
            0.49999999999999994,
            0.1,
            1e-7,
            1e10,
            0x1p24,
            0x1p31,
            0x1p52 + 1,
            0x1p63,
            0x1p64);

    /// Joined at random, these give shared prefixes and lengths on both sides of the 12 bytes that a view holds.
    private static final List<String> SYLLABLES =
            List.of("a", "b", "ab", "B", " ", "é", "～", "😀", "\0", "\"", "\\", "\n", "%", "warehouse-", "north");

    private static final List<String> NUMERALS = List.of(
            "0",
            "-0",
            "1",
            "+7",
            "007",
            "-128",
            "256",
            "1.5",
            "-.25",
            "2.",
            "1e3",
            "1E-2",
            "1e400",
            "0x10",
            " 1",
            "1d",
            "-",
            "nan",
            "-inf",
            "Infinity",
            "true",
            "FALSE",
            "9223372036854775808",
            "18446744073709551616");

    private Values() {}

    public static Scalar of(DataType type, boolean tame, Dice dice) {
        boolean small = tame || dice.oneIn(3);
        return Scalar.of(
                type,
                switch (type.decoded()) {
                    case DataType.Bool _ -> dice.oneIn(2);
                    case DataType.Int integer -> {
                        long low = whole(small, integer.bits(), dice).longValue();
                        long value = small && !integer.signed() ? Math.abs(low) : low;
                        yield Words.box(integer, value, 0);
                    }
                    case DataType.Floating(int bits) -> small ? quarter(dice) : real(bits, dice);
                    case DataType.Decimal(int precision, int scale) -> decimal(precision, scale, small, dice);
                    case DataType.Decimal256(int precision, int scale) -> decimal(precision, scale, small, dice);
                    case DataType.Nothing _ -> null;
                    case DataType.Binary _ -> bytes(Refined.core(type), small, dice);
                    case DataType.Categories categories -> dice.pick(categories.names());
                    case DataType.TimeOfDay time ->
                        LocalTime.ofNanoOfDay(Math.floorMod(count(time.unit(), small, dice), time.perDay())
                                * Math.powExact(10L, 9 - time.unit().digits()));
                    case DataType.Elapsed elapsed ->
                        Words.box(elapsed, whole(small, 64, dice).longValue(), 0);
                    case DataType.MonthDayNano _ -> interval(Refined.core(type), small, dice);
                    case DataType.Days days ->
                        Words.box(days, whole(small, 32, dice).intValue(), 0);
                    case DataType.Timestamp time -> Words.box(time, count(time.unit(), small, dice), 0);
                    default -> text(small, dice);
                });
    }

    /// Up to `bits` bits, and often beside a power of two or ten.
    private static BigInteger whole(boolean small, int bits, Dice dice) {
        if (small) {
            return BigInteger.valueOf(dice.between(-3, 9));
        }
        BigInteger magnitude = switch (dice.between(1, 4)) {
            case 1 -> BigInteger.TWO.pow(bits - dice.between(0, 1));
            case 2 -> BigInteger.TWO.pow(Math.min(bits, dice.pick(List.of(4, 7, 8, 15, 24, 31, 32, 53, 63, 64))));
            case 3 -> BigInteger.TEN.pow(dice.between(0, bits * 3 / 10));
            default -> dice.bits(dice.between(1, bits));
        };
        return (dice.oneIn(2) ? magnitude : magnitude.negate()).add(BigInteger.valueOf(dice.between(-1, 1)));
    }

    private static double quarter(Dice dice) {
        return dice.oneIn(8) ? dice.pick(SPECIAL_FLOATS) : dice.between(-12, 36) / 4.0;
    }

    private static double real(int bits, Dice dice) {
        double value = switch (dice.between(1, 5)) {
            case 1 -> dice.pick(SPECIAL_FLOATS);
            case 2 -> dice.pick(EDGE_FLOATS);
            case 3 -> whole(false, 64, dice).doubleValue();
            case 4 -> dice.random().nextGaussian() * 100;
            default ->
                Math.scalb(
                        1 + dice.random().nextDouble(),
                        bits == 32 ? dice.between(-150, 127) : dice.between(-1075, 1023));
        };
        return dice.oneIn(3) ? -value : value;
    }

    private static BigDecimal decimal(int precision, int scale, boolean small, Dice dice) {
        BigInteger end = BigInteger.TEN.pow(precision);
        BigInteger unscaled = !small && dice.oneIn(4)
                ? end.subtract(BigInteger.ONE).multiply(BigInteger.valueOf(dice.oneIn(2) ? 1 : -1))
                : whole(small, end.bitLength(), dice);
        int zeros = small || dice.oneIn(3) ? Math.max(0, scale - dice.between(0, 1)) : 0;
        return new BigDecimal(unscaled.multiply(BigInteger.TEN.pow(zeros)).remainder(end), scale);
    }

    private static long count(TimeUnit unit, boolean small, Dice dice) {
        long count = whole(small, unit == TimeUnit.SECOND ? BITS_OF_SECONDS : 64, dice)
                .longValue();
        return small ? count * dice.pick(List.of(1L, unit.perSecond(), unit.perSecond() * SECONDS_PER_DAY)) : count;
    }

    private static String text(boolean small, Dice dice) {
        if (dice.oneIn(3)) {
            return small ? Integer.toString(dice.between(0, 9)) : dice.pick(NUMERALS);
        }
        return dice.several(0, small ? 2 : 6, () -> dice.pick(SYLLABLES)).stream()
                .collect(Collectors.joining());
    }

    private static byte[] bytes(DataType type, boolean small, Dice dice) {
        byte[] bytes =
                new byte[type instanceof Refined.FixedBinary(int width) ? width : dice.between(0, small ? 2 : 20)];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) (dice.oneIn(3) ? dice.pick(List.of(1, 0x7F, 0x80, 0xC3, 0xFF)) : 0);
        }
        return bytes;
    }

    private static CalendarInterval interval(DataType type, boolean small, Dice dice) {
        int first = whole(small, 32, dice).intValue();
        int second = whole(small, 32, dice).intValue();
        return switch (type) {
            case Refined.Named.MONTHS -> new CalendarInterval(first, 0, 0);
            case Refined.Named.DAY_TIME -> new CalendarInterval(0, first, second * 1_000_000L);
            default ->
                new CalendarInterval(
                        dice.oneIn(2) ? 0 : first,
                        dice.oneIn(2) ? 0 : second,
                        whole(small, 64, dice).longValue());
        };
    }
}
