package io.broadhead.expr.body;

/// The comparisons that choose among floats.
public final class Choices {
    private Choices() {}

    /// Whether `a` is a better minimum than `b`. Any number is better than NaN, and -0.0 than 0.0.
    public static boolean isLess(double a, double b) {
        return Floats.orderKey(a, Long.MAX_VALUE) < Floats.orderKey(b, Long.MAX_VALUE);
    }

    /// Whether `a` is a better maximum than `b`. Any number is better than NaN, and 0.0 than -0.0.
    public static boolean isGreater(double a, double b) {
        return Floats.orderKey(a, Long.MIN_VALUE) > Floats.orderKey(b, Long.MIN_VALUE);
    }

    /// Whether two differ by no more than a share of the larger, or than an amount. Infinities must be equal.
    public static boolean isClose(double a, double b, double absolute, double relative) {
        if (!Double.isFinite(a) || !Double.isFinite(b)) {
            return a == b;
        }
        double gap = Math.abs(a - b);
        return gap <= absolute || gap <= relative * Math.abs(a) || gap <= relative * Math.abs(b);
    }
}
