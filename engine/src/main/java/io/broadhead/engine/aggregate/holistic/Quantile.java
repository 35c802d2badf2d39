package io.broadhead.engine.aggregate.holistic;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.Interpolation;
import io.broadhead.expr.body.Fractiles;
import io.broadhead.expr.typed.Reduction;
import org.jspecify.annotations.Nullable;

/// Where a quantile lies among sorted values, and its value.
public record Quantile(double q, Interpolation interpolation) {
    /// The quantile that an aggregate is, or null if it is none.
    public static @Nullable Quantile of(Reduction reduction) {
        FunctionOptions options = reduction.options();
        return switch (reduction.function()) {
            case MEDIAN -> new Quantile(0.5, Interpolation.LINEAR);
            case TDIGEST -> new Quantile(options.number("q"), Interpolation.LINEAR);
            case QUANTILE, QUANTILE_VALUE ->
                new Quantile(options.number("q"), options.choice("interpolation", Interpolation.class));
            default -> null;
        };
    }

    public static boolean skipsNans(Reduction quantile) {
        return quantile.function() == Aggregation.TDIGEST || quantile.options().flag("skip_nans");
    }

    /// Its place among `count` values, one or more: the index of a value, plus how far it lies towards the
    /// next.
    public double position(int count) {
        return Fractiles.position(q, interpolation.ordinal(), count);
    }
}
