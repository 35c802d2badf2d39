package io.broadhead.expr.body;

/// Rounding to a number of decimal digits after the point, which may be negative.
public final class Rounding {
    /// More digits than any Float64 has on either side of the point.
    private static final long MOST_DIGITS = 400;

    private static final long MOST_WORD_PLACES = 19;

    private Rounding() {}

    /// Ten to the magnitude of `digits`, which is exact up to 22.
    public static double factor(long digits) {
        double factor = 1;
        for (long left = Math.abs(clamped(digits)); left > 0; left--) {
            factor *= 10;
        }
        return factor;
    }

    /// Scales by `factor`, rounds halves to even, and scales back. A value with nothing to drop stays as it is.
    public static double real(double a, long digits, double factor) {
        double scaled = digits < 0 ? a / factor : a * factor;
        double whole = Math.rint(scaled);
        if (whole == 0) {
            return whole;
        }
        return whole == scaled || !Double.isFinite(scaled) ? a : digits < 0 ? whole * factor : whole / factor;
    }

    public static boolean becameInfinite(double a, double rounded) {
        return Double.isFinite(a) && !Double.isFinite(rounded);
    }

    /// How many of the last digits of an unscaled value become zeros.
    public static long places(long digits, long scale) {
        return Math.max(0L, scale - clamped(digits));
    }

    /// Ten to the `places` as an unsigned word, or 0 if every word rounds to 0.
    public static long unit(long places) {
        return places > MOST_WORD_PLACES ? 0 : Powers.power(10, places);
    }

    /// The nearest multiple of a [#unit], with halves to even or away from zero.
    public static long integer(long a, boolean signed, long unit, boolean halfEven) {
        boolean negative = signed && a < 0;
        long magnitude = multiples(negative ? -a : a, unit, halfEven) * unit;
        return negative ? -magnitude : magnitude;
    }

    public static boolean integerOverflows(long a, boolean signed, long unit, boolean halfEven) {
        long count = multiples(signed && a < 0 ? -a : a, unit, halfEven);
        return Integers.multiplyOverflowsUnsigned(count, unit) || (signed && unit != 1 && count * unit < 0);
    }

    private static long multiples(long magnitude, long unit, boolean halfEven) {
        long below = Integers.divideUnsigned(magnitude, unit);
        long rest = magnitude - below * unit;
        boolean up = rest == unit - rest ? !halfEven || (below & 1) == 1 : Integers.lessUnsigned(unit - rest, rest);
        return up ? below + 1 : below;
    }

    private static long clamped(long digits) {
        return Math.max(-MOST_DIGITS, Math.min(MOST_DIGITS, digits));
    }
}
