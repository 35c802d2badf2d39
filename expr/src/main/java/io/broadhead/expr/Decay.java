package io.broadhead.expr;

/// How the weights of an exponentially weighted function fall: `Decay.span(20).withAdjust(false)`.
///
/// @param alpha a value's weight is multiplied by `1 - alpha` at each later row
/// @param adjust whether each new value has the weight 1. Otherwise it has `alpha`, and the weights before it are
///     scaled to a total of 1 after each value, which makes the mean `y = (1 - alpha) y + alpha x`
/// @param minSamples how many values there must have been for a result
/// @param ignoreNulls whether a null row leaves the weights as they are
public record Decay(double alpha, boolean adjust, long minSamples, boolean ignoreNulls) {
    /// `alpha` lies above 0 and up to 1.
    public static Decay alpha(double alpha) {
        return new Decay(alpha, true, 1, false);
    }

    /// By the centre of mass: `alpha = 1 / (1 + com)`.
    public static Decay com(double com) {
        return derived("a centre of mass of 0 or more", com, 1 / (1 + com));
    }

    /// `alpha = 2 / (span + 1)`.
    public static Decay span(double span) {
        return derived("a span of 1 or more", span, 2 / (span + 1));
    }

    /// A weight halves in this many rows.
    public static Decay halfLife(double rows) {
        return derived("a positive half-life", rows, rows > 0 ? -StrictMath.expm1(-StrictMath.log(2) / rows) : 0);
    }

    private static Decay derived(String wanted, double given, double alpha) {
        if (!(alpha > 0 && alpha <= 1)) {
            throw new InvalidQueryException("a decay needs " + wanted + ", not " + given);
        }
        return alpha(alpha);
    }

    public Decay withAdjust(boolean adjusts) {
        return new Decay(alpha, adjusts, minSamples, ignoreNulls);
    }

    public Decay withMinSamples(long count) {
        return new Decay(alpha, adjust, count, ignoreNulls);
    }

    public Decay withIgnoreNulls(boolean ignores) {
        return new Decay(alpha, adjust, minSamples, ignores);
    }

    Compound.Window head(WindowFunction function) {
        return function.head()
                .with("alpha", alpha)
                .with("adjust", adjust)
                .with("min_samples", minSamples)
                .with("ignore_nulls", ignoreNulls);
    }
}
