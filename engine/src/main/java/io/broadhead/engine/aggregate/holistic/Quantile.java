package io.broadhead.engine.aggregate.holistic;

import io.broadhead.expr.Interpolation;

/// Where a quantile lies among sorted values, and its value.
public record Quantile(double q, Interpolation interpolation) {
    /// Its place among `count` values, one or more: the index of a value, plus how far it lies towards the
    /// next.
    public double position(int count) {
        double exact = q * (count - 1);
        return switch (interpolation) {
            case LINEAR -> exact;
            case LOWER -> Math.floor(exact);
            case HIGHER -> Math.ceil(exact);
            case MIDPOINT -> (Math.floor(exact) + Math.ceil(exact)) / 2;
            case NEAREST -> (double) Math.round(exact);
            case NEAREST_EVEN -> Math.rint(exact);
            case EQUIPROBABLE -> Math.max(0, Math.ceil(q * count) - 1);
        };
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
}
