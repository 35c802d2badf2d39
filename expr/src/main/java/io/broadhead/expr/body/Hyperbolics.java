package io.broadhead.expr.body;

/// The hyperbolic functions and their inverses, by identities that neither cancel nor overflow early.
public final class Hyperbolics {
    /// Past this, `e^-a` is too small to show beside `e^a`.
    private static final double ONE_SIDED = 20;

    /// Past this, 1 is too small to show beside `a^2`.
    private static final double LARGE = 0x1p28;

    private Hyperbolics() {}

    public static double sinh(double a) {
        double x = Math.abs(a);
        if (x > ONE_SIDED) {
            return Math.copySign(Exponentials.exp(x, 0, -1), a);
        }
        double growth = Exponentials.expm1(x);
        return Math.copySign(0.5 * (growth + growth / (growth + 1)), a);
    }

    public static double cosh(double a) {
        double half = Exponentials.exp(Math.abs(a), 0, -1);
        return half + 0.25 / half;
    }

    public static double tanh(double a) {
        double growth = Exponentials.expm1(2 * Math.min(Math.abs(a), ONE_SIDED));
        return Math.copySign(growth / (growth + 2), a);
    }

    public static double asinh(double a) {
        double x = Math.abs(a);
        return Math.copySign(
                x > LARGE ? lnOfTwice(x) : Logarithms.log1p(Math.fma(x, x / (1 + Math.sqrt(Math.fma(x, x, 1))), x)), a);
    }

    public static double acosh(double a) {
        if (a < 1) {
            return Double.NaN;
        }
        return a > LARGE ? lnOfTwice(a) : Logarithms.log1p(a - 1 + Math.sqrt(Math.fma(a, a, -1)));
    }

    public static double atanh(double a) {
        double x = Math.abs(a);
        return Math.copySign(0.5 * Logarithms.log1p(2 * x / (1 - x)), a);
    }

    private static double lnOfTwice(double a) {
        return Logarithms.ln(a) + Exponentials.LN2;
    }
}
