package io.broadhead.expr.body;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.scalar.Words;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.regex.Pattern;

/// The notation of numbers, and the conversions to decimals that need `BigDecimal`. Those give an unscaled value as
/// two's-complement bytes, or no bytes if the type does not hold it.
@CpuOnly("it converts a number with the JDK's library")
public final class Formatting {
    /// A float in decimal notation. Java's own grammar is wider: it also takes `1d` and `0x1p3`.
    public static final Pattern FLOAT =
            Pattern.compile("(?i)[+-]?(?:(?:\\d++\\.?\\d*+|\\.\\d++)(?:e[+-]?\\d++)?|inf|infinity|nan)");

    private static final Pattern DECIMAL =
            Pattern.compile("[+-]?(?:\\d{1,200}+\\.?\\d{0,200}+|\\.\\d{1,200}+)(?:[eE][+-]?\\d{1,3})?");

    private Formatting() {}

    /// Text that matches [#FLOAT], as `Double.parseDouble` wants it.
    public static String inJavaSpelling(String number) {
        return switch (number.charAt(number.length() - 1)) {
            case 'n', 'N' -> "NaN";
            case 'f', 'F', 'y', 'Y' -> number.startsWith("-") ? "-Infinity" : "Infinity";
            default -> number;
        };
    }

    public static int length(byte[] text) {
        return text.length;
    }

    /// Reads decimal text. A digit past the scale that is not zero is refused, unless `truncate` is set.
    public static byte[] toDecimal(byte[] text, int offset, int length, int precision, int scale, boolean truncate) {
        String number = new String(text, offset, length, UTF_8);
        if (!DECIMAL.matcher(number).matches()) {
            return new byte[0];
        }
        BigDecimal exact = new BigDecimal(number);
        BigDecimal cut = exact.setScale(scale, RoundingMode.DOWN);
        return truncate || cut.compareTo(exact) == 0 ? unscaled(cut, precision) : new byte[0];
    }

    /// The decimal nearest to a float.
    public static byte[] toDecimal(double value, int precision, int scale) {
        return Double.isFinite(value)
                ? unscaled(new BigDecimal(value).setScale(scale, RoundingMode.HALF_EVEN), precision)
                : new byte[0];
    }

    private static byte[] unscaled(BigDecimal value, int precision) {
        return value.precision() > precision
                ? new byte[0]
                : value.unscaledValue().toByteArray();
    }

    public static boolean isEmpty(byte[] unscaled) {
        return unscaled.length == 0;
    }

    /// The 64 bits from `shift` up of a result of `toDecimal`.
    public static long word(byte[] unscaled, int shift) {
        return isEmpty(unscaled)
                ? 0
                : new BigInteger(unscaled).shiftRight(shift).longValue();
    }

    /// Whether a result of `toDecimal` lies outside `min` and the unsigned `max`.
    public static boolean outside(byte[] unscaled, long min, long max) {
        BigInteger value = isEmpty(unscaled) ? BigInteger.ZERO : new BigInteger(unscaled);
        return value.compareTo(BigInteger.valueOf(min)) < 0 || value.compareTo(Words.join(max, 0)) > 0;
    }
}
