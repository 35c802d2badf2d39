package io.broadhead.expr.body;

/// The inverses of [Trigonometry], each the angle of a point. The nearest slope in [MathTables] gives most of it, and
/// the series of the arctangent gives the rest.
public final class Angles {
    private Angles() {}

    public static double asin(double a) {
        return of(a, Math.sqrt(Math.fma(-a, a, 1)));
    }

    public static double acos(double a) {
        return of(Math.sqrt(Math.fma(-a, a, 1)), a);
    }

    public static double atan(double a) {
        return Math.abs(a) > 0x1p60 ? Math.copySign(Math.PI / 2, a) : of(a, 1);
    }

    public static double atan2(double y, double x) {
        double longer = Math.max(Math.abs(y), Math.abs(x));
        if (longer > 0x1p-100 && longer < 0x1p100) {
            return of(y, x);
        }
        if (Double.isInfinite(longer)) {
            return of(direction(y), direction(x));
        }
        double shrink = RealPowers.towardsOne(longer);
        return of(y * shrink, longer == 0 ? Math.copySign(1, x) : x * shrink);
    }

    /// A coordinate of a point at infinity, seen from so far that it is 1 or 0.
    private static double direction(double coordinate) {
        return Math.copySign(Double.isInfinite(coordinate) ? 1.0 : 0.0, coordinate);
    }

    /// The angle of a point at a moderate distance.
    private static double of(double y, double x) {
        double rise = Math.min(Math.abs(y), Math.abs(x));
        double run = Math.max(Math.abs(y), Math.abs(x));
        double rounded = rise / run + Exponentials.ROUNDING / MathTables.SLOPES;
        double slope = rounded - Exponentials.ROUNDING / MathTables.SLOPES;
        // These are 0 or -1, since a branch on them would often be mispredicted.
        long left = Double.doubleToRawLongBits(x) >> 63;
        long backwards = left ^ (Double.doubleToRawLongBits(Math.abs(x) - Math.abs(y)) >> 63);
        // A NaN may have any bits.
        int nearest =
                Math.min((int) Double.doubleToRawLongBits(rounded) & (2 * MathTables.SLOPES - 1), MathTables.SLOPES);
        double angle = turned(
                4 * nearest + (int) ((left & 2) | (backwards & 1)),
                (double) (backwards | 1) * Math.fma(-slope, run, rise),
                Math.fma(slope, rise, run));
        return Math.copySign(angle, y);
    }

    /// An angle of the table, plus that of a slope of at most 1/64.
    private static double turned(int entry, double rise, double run) {
        double slope = rise / run;
        double z = slope * slope;
        double series = Math.fma(z * z, Math.fma(z, 1.0 / 9, -1.0 / 7), Math.fma(z, 1.0 / 5, -1.0 / 3));
        return MathTables.ANGLE[entry] + (slope + Math.fma(slope * z, series, MathTables.ANGLE_TAIL[entry]));
    }
}
