package io.broadhead.expr;

/// Exponentially weighted statistics of the numbers so far, as f64. A null row gives null.
///
/// @param <T> `Expr` or `Series`
public interface SmoothingOps<T> extends Pipeable<T> {
    /// The mean, in which older values weigh less: `ewmMean(Decay.span(10))`.
    default T ewmMean(Decay decay) {
        return pipe(decay.head(WindowFunction.EWM_MEAN)::of);
    }

    /// The variance, corrected for bias. It is null while one value has all the weight.
    default T ewmVar(Decay decay) {
        return ewmVar(decay, false);
    }

    /// The variance, which is corrected unless `bias` is set.
    default T ewmVar(Decay decay, boolean bias) {
        return pipe(decay.head(WindowFunction.EWM_VAR).with("bias", bias)::of);
    }

    /// The square root of [#ewmVar(Decay)].
    default T ewmStd(Decay decay) {
        return ewmStd(decay, false);
    }

    /// The square root of [#ewmVar(Decay, boolean)].
    default T ewmStd(Decay decay, boolean bias) {
        return pipe(decay.head(WindowFunction.EWM_STD).with("bias", bias)::of);
    }

    /// The mean in which the weight of the past halves in each `halfLife` of `by`, as in `ewmMeanBy("time", "4h")`.
    /// `by` holds dates, timestamps or integers, and need not be sorted.
    default T ewmMeanBy(Object by, String halfLife) {
        return pipe(self ->
                WindowFunction.EWM_MEAN_BY.head().with("half_life", halfLife).of(self, KeyArguments.of(by)));
    }
}
