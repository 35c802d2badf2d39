package io.broadhead.expr.body;

/// IEEE 754 arithmetic. Float32 has its own arithmetic, and takes the rest through Float64.
public final class Floats {
    private Floats() {}

    public static double add(double a, double b) {
        return a + b;
    }

    public static float add(float a, float b) {
        return a + b;
    }

    public static double subtract(double a, double b) {
        return a - b;
    }

    public static float subtract(float a, float b) {
        return a - b;
    }

    public static double multiply(double a, double b) {
        return a * b;
    }

    public static float multiply(float a, float b) {
        return a * b;
    }

    public static double divide(double a, double b) {
        return a / b;
    }

    public static float divide(float a, float b) {
        return a / b;
    }

    public static double negate(double a) {
        return -a;
    }

    public static float negate(float a) {
        return -a;
    }

    public static double abs(double a) {
        return Math.abs(a);
    }

    public static float abs(float a) {
        return Math.abs(a);
    }

    public static double sqrt(double a) {
        return Math.sqrt(a);
    }

    /// -1 or 1. A zero or a NaN stays as it is.
    public static double sign(double a) {
        return Math.abs(a) > 0 ? Math.copySign(1, a) : a;
    }

    /// What a truncated division leaves, exactly. A quotient of more than 50 bits takes several steps.
    public static double remainder(double a, double b) {
        double rest = Math.abs(a);
        double divisor = Math.abs(b);
        if (!(Double.isFinite(rest) && divisor > 0)) {
            return Double.NaN;
        }
        while (rest >= divisor) {
            double step = divisor;
            while (step * 0x1p50 < rest) {
                step *= 0x1p50;
            }
            double left = Math.fma(-Math.floor(rest / step), step, rest);
            rest = left < 0 ? left + step : left;
        }
        return Math.copySign(rest, a);
    }

    public static boolean equal(double a, double b) {
        return a == b;
    }

    public static boolean less(double a, double b) {
        return a < b;
    }

    public static boolean lessOrEqual(double a, double b) {
        return a <= b;
    }

    /// Never true of a NaN.
    public static boolean outside(double a, double least, double greatest) {
        return a < least || a > greatest;
    }

    public static boolean isNaN(double a) {
        return Double.isNaN(a);
    }

    public static boolean isFinite(double a) {
        return Double.isFinite(a);
    }

    public static boolean isInfinite(double a) {
        return Double.isInfinite(a);
    }

    public static boolean signBit(double a) {
        return Double.doubleToRawLongBits(a) < 0;
    }

    public static boolean signBit(float a) {
        return Float.floatToRawIntBits(a) < 0;
    }

    /// A `long` that sorts as `a` does in IEEE 754's total order, or `nanKey` for a NaN.
    public static long orderKey(double a, long nanKey) {
        return Double.isNaN(a) ? nanKey : flipNegative(Double.doubleToRawLongBits(a));
    }

    /// Maps a float's bits to its place in the total order, and back.
    public static long flipNegative(long bits) {
        return bits ^ ((bits >> 63) >>> 1);
    }

    /// The value a `fraction`, below 1, of the way from `low` to `high`. An infinity is the answer wherever it
    /// has any weight, and a difference that overflows does no harm.
    public static double between(double low, double high, double fraction) {
        if (fraction == 0 || low == high) {
            return low;
        }
        double gap = high - low;
        return Double.isFinite(gap) ? low + gap * fraction : low * (1 - fraction) + high * fraction;
    }

    /// Pearson's coefficient, from the sums of the products of deviations. One root is exact for points on a line, and
    /// two serve where the product would leave the range. A spread that has itself left it gives no answer.
    public static double correlation(double xx, double yy, double xy) {
        double product = xx * yy;
        double spread = product >= Double.MIN_NORMAL && Double.isFinite(product)
                ? Math.sqrt(product)
                : Math.sqrt(xx) * Math.sqrt(yy);
        return spread > 0 && Double.isFinite(spread) ? Math.max(Math.min(xy / spread, 1), -1) : Double.NaN;
    }
}
