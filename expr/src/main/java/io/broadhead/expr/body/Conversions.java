package io.broadhead.expr.body;

/// Conversions between integers and floats. Each rounds once, to nearest, or truncates towards zero.
public final class Conversions {
    private Conversions() {}

    public static double widen(float a) {
        return a;
    }

    public static float narrow(double a) {
        return (float) a;
    }

    public static boolean narrowOverflows(double a) {
        return Math.abs(a) >= 0x1.ffffffp127 && Math.abs(a) <= Double.MAX_VALUE;
    }

    public static double toDouble(long a) {
        return (double) a;
    }

    public static float toFloat(long a) {
        return (float) a;
    }

    public static double toDoubleUnsigned(long a) {
        return a >= 0 ? (double) a : (double) halveSticky(a) * 2;
    }

    public static float toFloatUnsigned(long a) {
        return a >= 0 ? (float) a : (float) halveSticky(a) * 2;
    }

    /// Half of an unsigned value, with the lost bit kept where it still decides the rounding.
    private static long halveSticky(long a) {
        return (a >>> 1) | (a & 1);
    }

    /// Whether the integer `a` has more significant bits than a float's `significand` holds.
    public static boolean inexact(long a, boolean signed, int significand) {
        long magnitude = signed ? Math.abs(a) : a;
        return magnitude >>> significand != 0
                && 64 - Long.numberOfLeadingZeros(magnitude) - Long.numberOfTrailingZeros(magnitude) > significand;
    }

    /// The bits of `a` as a signed integer, or as an unsigned one from 2^63 up.
    public static long toInteger(double a) {
        return a < 0x1p63 ? (long) a : (long) (a - 0x1p63) | Long.MIN_VALUE;
    }

    /// Whether `a` is a whole number in `[min, end)`.
    public static boolean isWholeIn(double a, double min, double end) {
        return a >= min && a < end && !hasFraction(a);
    }

    /// NaN counts as having one.
    public static boolean hasFraction(double a) {
        return Math.floor(a) != a;
    }

    /// Both ends are left out.
    public static boolean isBetween(double a, double below, double end) {
        return a > below && a < end;
    }

    /// The integer from `min` to the unsigned `max` that is nearest to `a` truncated, or 0 for NaN. `end` follows
    /// `max`.
    public static long saturated(double a, long min, long max, double end) {
        return a >= end ? max : a > (double) min ? toInteger(a) : Double.isNaN(a) ? 0 : min;
    }

    /// `a` times a power of ten, rounded once with halves to even, or the least word where that is no word.
    public static long unscaled(double a, long power) {
        long significand = significand(a);
        long low = significand * power;
        long high = Math.multiplyHigh(significand, power);
        int shift = -twos(a);
        long magnitude = Long.MIN_VALUE;
        if (shift > 0) {
            magnitude = roundedShift(low, high, Math.min(shift, 127));
        } else if (high == 0 && Long.numberOfLeadingZeros(low) > -shift) {
            magnitude = low << -shift;
        }
        return Double.doubleToRawLongBits(a) < 0 ? -magnitude : magnitude;
    }

    /// The magnitude of `a` is this integer times two to the [#twos].
    static long significand(double a) {
        long magnitude = Double.doubleToRawLongBits(a) & Long.MAX_VALUE;
        return (magnitude & (-1L >>> 12)) | (magnitude >>> 52 == 0 ? 0 : 1L << 52);
    }

    static int twos(double a) {
        return Math.max((int) (Double.doubleToRawLongBits(a) >>> 52) & 0x7FF, 1) - 1075;
    }

    /// The power must be that of a normal Float64.
    static double powerOfTwo(int twos) {
        return Double.longBitsToDouble((1023L + twos) << 52);
    }

    /// Two words over two to the `shift`, or the least word where that is too large.
    private static long roundedShift(long low, long high, int shift) {
        int by = shift - 1;
        if (by < 64 && high >>> by != 0) {
            return Long.MIN_VALUE;
        }
        long halves = by < 64 ? (low >>> by) | ((high << 1) << (63 - by)) : high >>> (by - 64);
        boolean inexact = by < 64 ? (low >>> by) << by != low : low != 0 || halves << (by - 64) != high;
        return (halves >>> 1) + (halves & (inexact ? 1 : halves >>> 1) & 1);
    }

    public static double doubleOfBits(long bits) {
        return Double.longBitsToDouble(bits);
    }

    public static float floatOfBits(long bits) {
        return Float.intBitsToFloat((int) bits);
    }
}
