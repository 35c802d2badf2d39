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
}
