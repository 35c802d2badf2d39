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
        long magnitude = signed && a < 0 ? -a : a;
        return 64 - Long.numberOfLeadingZeros(magnitude) - Long.numberOfTrailingZeros(magnitude) > significand;
    }

    /// The bits of `a` as a signed integer, or as an unsigned one from 2^63 up.
    public static long toInteger(double a) {
        return a < 0x1p63 ? (long) a : (long) (a - 0x1p63) | Long.MIN_VALUE;
    }

    /// Whether `a` is a whole number in `[min, end)`.
    public static boolean isWholeIn(double a, double min, double end) {
        return a >= min && a < end && Math.floor(a) == a;
    }

    public static double doubleOfBits(long bits) {
        return Double.longBitsToDouble(bits);
    }

    public static float floatOfBits(long bits) {
        return Float.intBitsToFloat((int) bits);
    }
}
