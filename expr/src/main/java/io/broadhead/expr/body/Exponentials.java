package io.broadhead.expr.body;

/// Powers of e. The exponent is split into whole steps of `ln 2 / 128`, whose power is in [MathTables], and a rest,
/// whose power is Taylor's series.
public final class Exponentials {
    static final double LN2 = 0x1.62e42fefa39efp-1;

    /// Adding this to a small number rounds it to a whole one, and leaves that in the low bits.
    static final double ROUNDING = 0x1.8p52;

    private static final double STEP = LN2 / MathTables.POWERS;
    private static final double STEP_TAIL = 0x1.abc9e3b39803fp-56 / MathTables.POWERS;

    /// Below this magnitude a power is far from both ends of the floats.
    private static final double MODERATE = 690;

    /// Past this magnitude every power is zero or infinite.
    private static final double EXTREME = 750;

    /// Past this magnitude, one of `e^a` and 1 is too small to show beside the other.
    private static final double LOPSIDED = 45;

    private Exponentials() {}

    public static double exp(double a) {
        return Math.abs(a) < MODERATE ? scaled(a, -0.0, 0) : exp(a, 0, 0);
    }

    /// `e^(head + tail) * 2^doublings`, for a few doublings. The tail of an extreme head is not read.
    static double exp(double head, double tail, long doublings) {
        if (Math.abs(head) < MODERATE) {
            return scaled(head, tail, doublings);
        }
        if (head > 0) {
            return head < EXTREME ? scaled(head, tail, doublings - 200) * 0x1p200 : Double.POSITIVE_INFINITY;
        }
        return head > -EXTREME ? scaled(head, tail, doublings + 200) * 0x1p-200 : Math.max(head, 0);
    }

    /// `e^a - 1`.
    public static double expm1(double a) {
        if (a == 0 || !(Math.abs(a) < LOPSIDED)) {
            return a == 0 ? a : exp(a) - 1;
        }
        double rounded = Math.fma(a, 1 / STEP, ROUNDING);
        long steps = Double.doubleToRawLongBits(rounded);
        double rest = Math.fma(rounded - ROUNDING, -STEP, a);
        double tail = Math.fma(rounded - ROUNDING, -STEP_TAIL, powerTail(steps));
        double power = power(steps, 0);
        double start = power - 1;
        double head = Math.fma(power, rest, start);
        double headError = Math.fma(power, rest, start - head) + (power - start - 1);
        return head + Math.fma(power, Math.fma(rest * rest, curve(rest), Math.fma(tail, rest, tail)), headError);
    }

    private static double scaled(double head, double tail, long doublings) {
        double rounded = Math.fma(head, 1 / STEP, ROUNDING);
        long steps = Double.doubleToRawLongBits(rounded);
        double rest = Math.fma(rounded - ROUNDING, -STEP_TAIL, Math.fma(rounded - ROUNDING, -STEP, head)) + tail;
        double power = power(steps, doublings);
        return Math.fma(power, Math.fma(rest * rest, curve(rest), rest + powerTail(steps)), power);
    }

    /// `(e^r - 1 - r) / r^2`.
    private static double curve(double r) {
        return Math.fma(r * r, Math.fma(r * r, 1.0 / 720, Math.fma(r, 1.0 / 120, 1.0 / 24)), Math.fma(r, 1.0 / 6, 0.5));
    }

    /// Only the low bits of `steps` count.
    private static double power(long steps, long doublings) {
        long exponent = (steps >> MathTables.POWER_BITS) + doublings;
        return Double.longBitsToDouble(MathTables.POWER[(int) steps & (MathTables.POWERS - 1)] + (exponent << 52));
    }

    private static double powerTail(long steps) {
        return MathTables.POWER_TAIL[(int) steps & (MathTables.POWERS - 1)];
    }
}
