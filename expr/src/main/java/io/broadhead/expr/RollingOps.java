package io.broadhead.expr;

/// Aggregates of a window that moves with the row. Each has the type and the rules of its aggregate.
///
/// A window is a number of rows, or in the `By` forms a period of a date, timestamp or integer column,
/// which need not be sorted. `by` is a name, an expression or a series, and a row where it is null gives
/// null.
///
/// @param <T> `Expr` or `Series`
public interface RollingOps<T> extends Pipeable<T> {
    default T rollingSum(long size) {
        return rollingSum(RowWindow.of(size));
    }

    default T rollingSum(RowWindow window) {
        return pipe(window.head(WindowFunction.ROLLING_SUM)::of);
    }

    default T rollingSumBy(Object by, String period) {
        return rollingSumBy(by, TimeWindow.of(period));
    }

    default T rollingSumBy(Object by, TimeWindow window) {
        return along(by, window.head(WindowFunction.ROLLING_SUM_BY));
    }

    default T rollingMean(long size) {
        return rollingMean(RowWindow.of(size));
    }

    default T rollingMean(RowWindow window) {
        return pipe(window.head(WindowFunction.ROLLING_MEAN)::of);
    }

    default T rollingMeanBy(Object by, String period) {
        return rollingMeanBy(by, TimeWindow.of(period));
    }

    default T rollingMeanBy(Object by, TimeWindow window) {
        return along(by, window.head(WindowFunction.ROLLING_MEAN_BY));
    }

    default T rollingMin(long size) {
        return rollingMin(RowWindow.of(size));
    }

    default T rollingMin(RowWindow window) {
        return pipe(window.head(WindowFunction.ROLLING_MIN)::of);
    }

    default T rollingMinBy(Object by, String period) {
        return rollingMinBy(by, TimeWindow.of(period));
    }

    default T rollingMinBy(Object by, TimeWindow window) {
        return along(by, window.head(WindowFunction.ROLLING_MIN_BY));
    }

    default T rollingMax(long size) {
        return rollingMax(RowWindow.of(size));
    }

    default T rollingMax(RowWindow window) {
        return pipe(window.head(WindowFunction.ROLLING_MAX)::of);
    }

    default T rollingMaxBy(Object by, String period) {
        return rollingMaxBy(by, TimeWindow.of(period));
    }

    default T rollingMaxBy(Object by, TimeWindow window) {
        return along(by, window.head(WindowFunction.ROLLING_MAX_BY));
    }

    /// With one degree of freedom fewer than values, unless `ddof` says otherwise.
    default T rollingVar(long size) {
        return rollingVar(RowWindow.of(size));
    }

    default T rollingVar(RowWindow window) {
        return rollingVar(window, 1);
    }

    default T rollingVar(RowWindow window, int ddof) {
        return pipe(window.head(WindowFunction.ROLLING_VAR).with("ddof", ddof)::of);
    }

    default T rollingVarBy(Object by, String period) {
        return rollingVarBy(by, TimeWindow.of(period));
    }

    default T rollingVarBy(Object by, TimeWindow window) {
        return rollingVarBy(by, window, 1);
    }

    default T rollingVarBy(Object by, TimeWindow window, int ddof) {
        return along(by, window.head(WindowFunction.ROLLING_VAR_BY).with("ddof", ddof));
    }

    /// With one degree of freedom fewer than values, unless `ddof` says otherwise.
    default T rollingStd(long size) {
        return rollingStd(RowWindow.of(size));
    }

    default T rollingStd(RowWindow window) {
        return rollingStd(window, 1);
    }

    default T rollingStd(RowWindow window, int ddof) {
        return pipe(window.head(WindowFunction.ROLLING_STD).with("ddof", ddof)::of);
    }

    default T rollingStdBy(Object by, String period) {
        return rollingStdBy(by, TimeWindow.of(period));
    }

    default T rollingStdBy(Object by, TimeWindow window) {
        return rollingStdBy(by, window, 1);
    }

    default T rollingStdBy(Object by, TimeWindow window, int ddof) {
        return along(by, window.head(WindowFunction.ROLLING_STD_BY).with("ddof", ddof));
    }

    default T rollingMedian(long size) {
        return rollingMedian(RowWindow.of(size));
    }

    default T rollingMedian(RowWindow window) {
        return pipe(window.head(WindowFunction.ROLLING_MEDIAN)::of);
    }

    default T rollingMedianBy(Object by, String period) {
        return rollingMedianBy(by, TimeWindow.of(period));
    }

    default T rollingMedianBy(Object by, TimeWindow window) {
        return along(by, window.head(WindowFunction.ROLLING_MEDIAN_BY));
    }

    default T rollingQuantile(double q, long size) {
        return rollingQuantile(q, Interpolation.NEAREST, RowWindow.of(size));
    }

    default T rollingQuantile(double q, Interpolation interpolation, RowWindow window) {
        return pipe(window.head(WindowFunction.ROLLING_QUANTILE).with("q", q).with("interpolation", interpolation)::of);
    }

    default T rollingQuantileBy(Object by, double q, String period) {
        return rollingQuantileBy(by, q, Interpolation.NEAREST, TimeWindow.of(period));
    }

    default T rollingQuantileBy(Object by, double q, Interpolation interpolation, TimeWindow window) {
        return along(
                by, window.head(WindowFunction.ROLLING_QUANTILE_BY).with("q", q).with("interpolation", interpolation));
    }

    default T rollingSkew(long size) {
        return rollingSkew(RowWindow.of(size), true);
    }

    default T rollingSkew(RowWindow window, boolean bias) {
        return pipe(window.head(WindowFunction.ROLLING_SKEW).with("biased", bias)::of);
    }

    default T rollingKurtosis(long size) {
        return rollingKurtosis(RowWindow.of(size), true, true);
    }

    default T rollingKurtosis(RowWindow window, boolean fisher, boolean bias) {
        return pipe(window.head(WindowFunction.ROLLING_KURTOSIS)
                .with("fisher", fisher)
                .with("biased", bias)::of);
    }

    /// The sample covariance with a name, an expression or a series, over the rows where neither is null.
    default T rollingCov(Object other, long size) {
        return rollingCov(other, RowWindow.of(size), 1);
    }

    default T rollingCov(Object other, RowWindow window, int ddof) {
        return along(other, window.head(WindowFunction.ROLLING_COV).with("ddof", ddof));
    }

    default T rollingCorr(Object other, long size) {
        return rollingCorr(other, RowWindow.of(size));
    }

    default T rollingCorr(Object other, RowWindow window) {
        return along(other, window.head(WindowFunction.ROLLING_CORR));
    }

    private T along(Object by, Compound.Window head) {
        return pipe(self -> head.of(self, KeyArguments.of(by)));
    }
}
