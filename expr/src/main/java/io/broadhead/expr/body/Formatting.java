package io.broadhead.expr.body;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.scalar.Words;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;

/// Conversions that go through text or `BigDecimal`. A method that gives a string returns all of a new array.
@CpuOnly("it formats or parses a number with the JDK's library")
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

    public static byte[] integer(long value, boolean signed) {
        return (signed ? Long.toString(value) : Long.toUnsignedString(value)).getBytes(UTF_8);
    }

    public static byte[] real(double value) {
        return shortest(value, Double.toString(value), BigDecimal::doubleValue).getBytes(UTF_8);
    }

    public static byte[] real(float value) {
        return shortest(value, Float.toString(value), BigDecimal::floatValue).getBytes(UTF_8);
    }

    /// Arrow's layout of the shortest digits: plain from 1e-6 up to 1e10, and with an exponent elsewhere.
    private static String shortest(double value, String javaText, ToDoubleFunction<BigDecimal> readBack) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? "nan" : value < 0 ? "-inf" : "inf";
        }
        String sign = javaText.startsWith("-") ? "-" : "";
        BigDecimal digits = new BigDecimal(javaText).abs().stripTrailingZeros();
        // Java writes two digits where one would do, as in 4.9E-324.
        BigDecimal single = digits.round(new MathContext(1));
        if (digits.precision() == 2 && readBack.applyAsDouble(single) == Math.abs(value)) {
            digits = single;
        }
        int exponent = digits.precision() - digits.scale() - 1;
        return exponent >= -6 && exponent < 10
                ? sign + digits.toPlainString()
                : sign + digits.scaleByPowerOfTen(-exponent).toPlainString() + (exponent < 0 ? "e" : "e+") + exponent;
    }

    public static byte[] decimal(long low, long high, int scale) {
        return new BigDecimal(Words.join(low, high), scale).toPlainString().getBytes(UTF_8);
    }

    public static boolean isReal(byte[] text, int offset, int length) {
        return FLOAT.matcher(new String(text, offset, length, UTF_8)).matches();
    }

    public static double parseDouble(byte[] text, int offset, int length) {
        return isReal(text, offset, length)
                ? Double.parseDouble(inJavaSpelling(new String(text, offset, length, UTF_8)))
                : 0;
    }

    public static float parseFloat(byte[] text, int offset, int length) {
        return isReal(text, offset, length)
                ? Float.parseFloat(inJavaSpelling(new String(text, offset, length, UTF_8)))
                : 0;
    }

    /// The unscaled value of decimal text as two's-complement bytes, or no bytes if the type does not hold it exactly.
    public static byte[] toDecimal(byte[] text, int offset, int length, int precision, int scale) {
        String number = new String(text, offset, length, UTF_8);
        if (!DECIMAL.matcher(number).matches()) {
            return new byte[0];
        }
        BigDecimal exact = new BigDecimal(number);
        return exact.stripTrailingZeros().scale() > scale ? new byte[0] : unscaled(exact, precision, scale);
    }

    /// The unscaled value of the decimal nearest to a float, or no bytes if the type does not reach that far.
    public static byte[] toDecimal(double value, int precision, int scale) {
        return Double.isFinite(value) ? unscaled(new BigDecimal(value), precision, scale) : new byte[0];
    }

    private static byte[] unscaled(BigDecimal value, int precision, int scale) {
        BigDecimal rounded = value.setScale(scale, RoundingMode.HALF_EVEN);
        return rounded.precision() > precision
                ? new byte[0]
                : rounded.unscaledValue().toByteArray();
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
}
