package io.broadhead.expr;

/// Aggregates of a window that moves with the row. Each has the type and the rules of its aggregate.
///
/// A window is a number of rows, or in the `By` forms a period of a date, timestamp or integer column,
/// which need not be sorted. `by` is a name, an expression or a series, and a row where it is null gives
/// null.
///
/// @param <T> `Expr` or `Series`
public interface RollingOps<T> extends Pipeable<T> {
    /// The sum in the last `size` rows: `rollingSum(2)` of `[1, 2, 4]` is `[null, 3, 6]`.
    default T rollingSum(long size) {
        return rollingSum(RowWindow.of(size));
    }

    /// The sum in each window of rows.
    default T rollingSum(RowWindow window) {
        return pipe(window.head(WindowFunction.ROLLING_SUM)::of);
    }

    /// The sum in the `period` up to each row's time: `rollingSumBy("day", "7d")`.
    default T rollingSumBy(Object by, String period) {
        return rollingSumBy(by, TimeWindow.of(period));
    }

    /// The sum in each window of time.
    default T rollingSumBy(Object by, TimeWindow window) {
        return along(by, window.head(WindowFunction.ROLLING_SUM_BY));
    }

    /// The mean in the last `size` rows.
    default T rollingMean(long size) {
        return rollingMean(RowWindow.of(size));
    }

    /// The mean in each window of rows.
    default T rollingMean(RowWindow window) {
        return pipe(window.head(WindowFunction.ROLLING_MEAN)::of);
    }

    /// The mean in the `period` up to each row's time.
    default T rollingMeanBy(Object by, String period) {
        return rollingMeanBy(by, TimeWindow.of(period));
    }

    /// The mean in each window of time.
    default T rollingMeanBy(Object by, TimeWindow window) {
        return along(by, window.head(WindowFunction.ROLLING_MEAN_BY));
    }

    /// The least value in the last `size` rows.
    default T rollingMin(long size) {
        return rollingMin(RowWindow.of(size));
    }

    /// The least value in each window of rows.
    default T rollingMin(RowWindow window) {
        return pipe(window.head(WindowFunction.ROLLING_MIN)::of);
    }

    /// The least value in the `period` up to each row's time.
    default T rollingMinBy(Object by, String period) {
        return rollingMinBy(by, TimeWindow.of(period));
    }

    /// The least value in each window of time.
    default T rollingMinBy(Object by, TimeWindow window) {
        return along(by, window.head(WindowFunction.ROLLING_MIN_BY));
    }

    /// The greatest value in the last `size` rows.
    default T rollingMax(long size) {
        return rollingMax(RowWindow.of(size));
    }

    /// The greatest value in each window of rows.
    default T rollingMax(RowWindow window) {
        return pipe(window.head(WindowFunction.ROLLING_MAX)::of);
    }

    /// The greatest value in the `period` up to each row's time.
    default T rollingMaxBy(Object by, String period) {
        return rollingMaxBy(by, TimeWindow.of(period));
    }

    /// The greatest value in each window of time.
    default T rollingMaxBy(Object by, TimeWindow window) {
        return along(by, window.head(WindowFunction.ROLLING_MAX_BY));
    }

    /// With one degree of freedom fewer than values, unless `ddof` says otherwise.
    default T rollingVar(long size) {
        return rollingVar(RowWindow.of(size));
    }

    /// The sample variance in each window of rows.
    default T rollingVar(RowWindow window) {
        return rollingVar(window, 1);
    }

    /// The variance in each window of rows, with `ddof` degrees of freedom fewer than values.
    default T rollingVar(RowWindow window, int ddof) {
        return pipe(window.head(WindowFunction.ROLLING_VAR).with("ddof", ddof)::of);
    }

    /// The sample variance in the `period` up to each row's time.
    default T rollingVarBy(Object by, String period) {
        return rollingVarBy(by, TimeWindow.of(period));
    }

    /// The sample variance in each window of time.
    default T rollingVarBy(Object by, TimeWindow window) {
        return rollingVarBy(by, window, 1);
    }

    /// The variance in each window of time, with `ddof` degrees of freedom fewer than values.
    default T rollingVarBy(Object by, TimeWindow window, int ddof) {
        return along(by, window.head(WindowFunction.ROLLING_VAR_BY).with("ddof", ddof));
    }

    /// With one degree of freedom fewer than values, unless `ddof` says otherwise.
    default T rollingStd(long size) {
        return rollingStd(RowWindow.of(size));
    }

    /// The sample standard deviation in each window of rows.
    default T rollingStd(RowWindow window) {
        return rollingStd(window, 1);
    }

    /// The standard deviation in each window of rows, with `ddof` degrees of freedom fewer than values.
    default T rollingStd(RowWindow window, int ddof) {
        return pipe(window.head(WindowFunction.ROLLING_STD).with("ddof", ddof)::of);
    }

    /// The sample standard deviation in the `period` up to each row's time.
    default T rollingStdBy(Object by, String period) {
        return rollingStdBy(by, TimeWindow.of(period));
    }

    /// The sample standard deviation in each window of time.
    default T rollingStdBy(Object by, TimeWindow window) {
        return rollingStdBy(by, window, 1);
    }

    /// The standard deviation in each window of time, with `ddof` degrees of freedom fewer than values.
    default T rollingStdBy(Object by, TimeWindow window, int ddof) {
        return along(by, window.head(WindowFunction.ROLLING_STD_BY).with("ddof", ddof));
    }

    /// The median in the last `size` rows.
    default T rollingMedian(long size) {
        return rollingMedian(RowWindow.of(size));
    }

    /// The median in each window of rows.
    default T rollingMedian(RowWindow window) {
        return pipe(window.head(WindowFunction.ROLLING_MEDIAN)::of);
    }

    /// The median in the `period` up to each row's time.
    default T rollingMedianBy(Object by, String period) {
        return rollingMedianBy(by, TimeWindow.of(period));
    }

    /// The median in each window of time.
    default T rollingMedianBy(Object by, TimeWindow window) {
        return along(by, window.head(WindowFunction.ROLLING_MEDIAN_BY));
    }

    /// The nearest value to the quantile `q` in the last `size` rows.
    default T rollingQuantile(double q, long size) {
        return rollingQuantile(q, Interpolation.NEAREST, RowWindow.of(size));
    }

    /// The quantile `q` in each window of rows.
    default T rollingQuantile(double q, Interpolation interpolation, RowWindow window) {
        return pipe(window.head(WindowFunction.ROLLING_QUANTILE).with("q", q).with("interpolation", interpolation)::of);
    }

    /// The nearest value to the quantile `q` in the `period` up to each row's time.
    default T rollingQuantileBy(Object by, double q, String period) {
        return rollingQuantileBy(by, q, Interpolation.NEAREST, TimeWindow.of(period));
    }

    /// The quantile `q` in each window of time.
    default T rollingQuantileBy(Object by, double q, Interpolation interpolation, TimeWindow window) {
        return along(
                by, window.head(WindowFunction.ROLLING_QUANTILE_BY).with("q", q).with("interpolation", interpolation));
    }

    /// The skewness in the last `size` rows.
    default T rollingSkew(long size) {
        return rollingSkew(RowWindow.of(size), true);
    }

    /// The skewness in each window of rows, corrected unless `bias` is set.
    default T rollingSkew(RowWindow window, boolean bias) {
        return pipe(window.head(WindowFunction.ROLLING_SKEW).with("biased", bias)::of);
    }

    /// The excess kurtosis in the last `size` rows.
    default T rollingKurtosis(long size) {
        return rollingKurtosis(RowWindow.of(size), true, true);
    }

    /// The kurtosis in each window of rows, less 3 if `fisher` is set, and corrected unless `bias` is.
    default T rollingKurtosis(RowWindow window, boolean fisher, boolean bias) {
        return pipe(window.head(WindowFunction.ROLLING_KURTOSIS)
                .with("fisher", fisher)
                .with("biased", bias)::of);
    }

    /// The sample covariance with a name, an expression or a series, over the rows where neither is null.
    default T rollingCov(Object other, long size) {
        return rollingCov(other, RowWindow.of(size), 1);
    }

    /// The covariance with `other` in each window of rows, with `ddof` degrees of freedom fewer than values.
    default T rollingCov(Object other, RowWindow window, int ddof) {
        return along(other, window.head(WindowFunction.ROLLING_COV).with("ddof", ddof));
    }

    /// Pearson's correlation with `other` in the last `size` rows.
    default T rollingCorr(Object other, long size) {
        return rollingCorr(other, RowWindow.of(size));
    }

    /// Pearson's correlation with `other` in each window of rows.
    default T rollingCorr(Object other, RowWindow window) {
        return along(other, window.head(WindowFunction.ROLLING_CORR));
    }

    private T along(Object by, Compound.Window head) {
        return pipe(self -> head.of(self, KeyArguments.of(by)));
    }
}
