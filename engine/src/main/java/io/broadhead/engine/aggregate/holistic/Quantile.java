package io.broadhead.engine.aggregate.holistic;

import io.broadhead.expr.Interpolation;
import io.broadhead.expr.body.Fractiles;

/// Where a quantile lies among sorted values, and its value.
public record Quantile(double q, Interpolation interpolation) {
    /// Its place among `count` values, one or more: the index of a value, plus how far it lies towards the
    /// next.
    public double position(int count) {
        return Fractiles.position(q, interpolation.ordinal(), count);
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
