package io.broadhead.expr.body;

/// The comparisons that choose among floats.
public final class Choices {
    private Choices() {}

    /// Any number is a better minimum than NaN, and -0.0 than 0.0.
    public static double least(double a, double b) {
        return orNumber(Math.min(a, b), a, b);
    }

    /// Any number is a better maximum than NaN, and 0.0 than -0.0.
    public static double greatest(double a, double b) {
        return orNumber(Math.max(a, b), a, b);
    }

    private static double orNumber(double chosen, double a, double b) {
        return !Double.isNaN(chosen) ? chosen : Double.isNaN(b) ? a : b;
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
