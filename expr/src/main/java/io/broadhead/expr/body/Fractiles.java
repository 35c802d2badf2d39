package io.broadhead.expr.body;

/// Where a quantile lies among sorted values. An interpolation is passed as its ordinal in `Interpolation`.
public final class Fractiles {
    private static final int NEAREST = 0;
    private static final int NEAREST_EVEN = 1;
    private static final int LOWER = 2;
    private static final int HIGHER = 3;
    private static final int MIDPOINT = 4;
    private static final int LINEAR = 5;

    private Fractiles() {}

    /// Its place among `count` values, one or more: the index of a value, plus how far it lies towards the next.
    public static double position(double q, int interpolation, int count) {
        double exact = q * (count - 1);
        if (interpolation == LINEAR) {
            return exact;
        }
        if (interpolation == NEAREST_EVEN) {
            return Math.rint(exact);
        }
        double lower = Math.floor(exact);
        if (interpolation == LOWER || (interpolation == NEAREST && exact - lower < 0.5)) {
            return lower;
        }
        if (interpolation == HIGHER || interpolation == NEAREST) {
            return Math.ceil(exact);
        }
        return interpolation == MIDPOINT ? (lower + Math.ceil(exact)) / 2 : Math.max(0.0, Math.ceil(q * count) - 1);
    }
}
