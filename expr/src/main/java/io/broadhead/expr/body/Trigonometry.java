package io.broadhead.expr.body;

/// Sines, cosines and their ratios. An angle is split into whole steps, whose sine and cosine are in [MathTables], and
/// a rest, whose own are Taylor's series. The split is exact enough for every float, however large.
public final class Trigonometry {
    /// A step, to 159 bits.
    private static final double STEP = Math.PI / 2 / MathTables.QUARTER_TURN;

    private static final double STEP_MIDDLE = 0x1.1a62633145c07p-54 / MathTables.QUARTER_TURN;
    private static final double STEP_TAIL = -0x1.f1976b7ed8fbcp-110 / MathTables.QUARTER_TURN;

    /// Up to here those bits are enough.
    private static final double MOST_NEAR = 0x1p30;

    private static final int SINE = 0;
    private static final int COSINE = 1;
    private static final int TANGENT = 2;
    private static final int COTANGENT = 3;

    private Trigonometry() {}

    public static double sin(double a) {
        return a == 0 ? a : of(SINE, a);
    }

    public static double cos(double a) {
        return of(COSINE, a);
    }

    public static double tan(double a) {
        return a == 0 ? a : of(TANGENT, a);
    }

    public static double cot(double a) {
        return Math.abs(a) < 0x1p-30 ? 1 / a : of(COTANGENT, a);
    }

    public static double degrees(double radians) {
        return radians * (180 / Math.PI);
    }

    public static double radians(double degrees) {
        return degrees * (Math.PI / 180);
    }

    private static double of(int function, double angle) {
        if (Math.abs(angle) > MOST_NEAR) {
            return Double.isInfinite(angle) ? Double.NaN : ofFar(function, angle);
        }
        double rounded = Math.fma(angle, 1 / STEP, Exponentials.ROUNDING);
        double steps = rounded - Exponentials.ROUNDING;
        double rest = Math.fma(steps, -STEP, angle);
        double middle = steps * STEP_MIDDLE;
        double head = rest - middle;
        double tail = rest - head - middle - Math.fma(steps, STEP_TAIL, Math.fma(steps, STEP_MIDDLE, -middle));
        return ofSplit(function, (int) Double.doubleToRawLongBits(rounded), head, tail);
    }

    /// Payne and Hanek's split. Only 192 bits of `2 / pi` matter: earlier ones add whole turns to the product, and
    /// later ones too little. The top byte of the product counts steps.
    private static double ofFar(int function, double angle) {
        long bits = Double.doubleToRawLongBits(Math.abs(angle));
        long significand = (bits & ((1L << 52) - 1)) | (1L << 52);
        int first = (int) (bits >>> 52) - 1075 - 2;
        long middle = twoOverPi(first + 64);
        long carried = Math.unsignedMultiplyHigh(significand, twoOverPi(first + 128));
        long low = significand * middle + carried;
        long high = Wide.add(significand * middle, Wide.multiply(significand, 0, middle, twoOverPi(first)), carried, 0);
        long restHigh = (high << 8) | (low >>> 56);
        long restLow = low << 8;
        double rest = Wide.toDouble(restLow, restHigh);
        // Each part is exact, and the first two cancel exactly.
        double restTail = (double) (restHigh & -0x800L) * 0x1p64
                - rest
                + (double) (((restHigh & 0x7FF) << 42) | (restLow >>> 22)) * 0x1p22
                + (double) (restLow & 0x3F_FFFF);
        double head = rest * STEP;
        double tail = Math.fma(rest, STEP, -head) + Math.fma(rest, STEP_MIDDLE, restTail * STEP);
        int steps = (int) (((high >> 55) + 1) >> 1);
        double unit = Math.copySign(0x1p-128, angle);
        return ofSplit(function, angle < 0 ? -steps : steps, head * unit, tail * unit);
    }

    /// The 64 bits of `2 / pi` that follow the first `skipped` after the point, which may be as few as -64.
    private static long twoOverPi(int skipped) {
        int word = (skipped >> 6) + 1;
        return (MathTables.TWO_OVER_PI[word] << skipped) | ((MathTables.TWO_OVER_PI[word + 1] >>> 1) >>> ~skipped);
    }

    /// A cosine is the sine a quarter turn on.
    private static double ofSplit(int function, int steps, double head, double tail) {
        int top = function == SINE || function == TANGENT ? steps : steps + MathTables.QUARTER_TURN;
        if (function == SINE || function == COSINE) {
            return sineHead(top, head) + sineTail(top, head, tail);
        }
        int bottom = function == TANGENT ? steps + MathTables.QUARTER_TURN : steps;
        return quotient(
                sineHead(top, head), sineTail(top, head, tail), sineHead(bottom, head), sineTail(bottom, head, tail));
    }

    private static double sineHead(int steps, double rest) {
        return Math.fma(
                MathTables.SINE[wrapped(steps + MathTables.QUARTER_TURN)], rest, MathTables.SINE[wrapped(steps)]);
    }

    /// What [#sineHead] leaves of `sin a cos r + cos a sin r`.
    private static double sineTail(int steps, double r, double restTail) {
        double sine = MathTables.SINE[wrapped(steps)];
        double cosine = MathTables.SINE[wrapped(steps + MathTables.QUARTER_TURN)];
        double z = r * r;
        double bend = Math.fma(
                sine,
                Math.fma(z, Math.fma(z, -1.0 / 720, 1.0 / 24), -0.5),
                cosine * r * Math.fma(z, Math.fma(z, -1.0 / 5040, 1.0 / 120), -1.0 / 6));
        double tails = Math.fma(
                MathTables.SINE_TAIL[wrapped(steps + MathTables.QUARTER_TURN)],
                r,
                MathTables.SINE_TAIL[wrapped(steps)]);
        return Math.fma(z, bend, Math.fma(cosine, restTail, tails) + Math.fma(cosine, r, sine - sineHead(steps, r)));
    }

    private static int wrapped(int steps) {
        return steps & (4 * MathTables.QUARTER_TURN - 1);
    }

    private static double quotient(double top, double topTail, double bottom, double bottomTail) {
        double inverse = 1 / (bottom + bottomTail);
        double guess = (top + topTail) * inverse;
        return Math.fma(Math.fma(-guess, bottomTail, Math.fma(-guess, bottom, top) + topTail), inverse, guess);
    }
}
