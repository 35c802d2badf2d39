package io.broadhead.expr;

/// Running aggregates, from the first row or, with `reverse`, from the last.
///
/// A null row stays null and leaves the running value as it is. Each has the type of its aggregate, and
/// raises at the first row whose value does not fit that type.
///
/// @param <T> `Expr` or `Series`
public interface CumulativeOps<T> extends Pipeable<T> {
    /// The sum so far: `[1, null, 2]` gives `[1, null, 3]`.
    default T cumSum() {
        return cumSum(false);
    }

    /// The sum so far, with Arrow's options.
    default T cumSum(CumulativeOptions options) {
        return pipe(self -> options.call(WindowFunction.CUM_SUM, self));
    }

    /// The sum so far, or with `reverse` that of the rows from here on.
    default T cumSum(boolean reverse) {
        return running(WindowFunction.CUM_SUM, "reverse", reverse);
    }

    /// As [#cumSum()], in the values' own type, in which an integer wraps.
    default T cumSumWrapping() {
        return running(WindowFunction.CUM_SUM, "wrap", true);
    }

    /// The product so far.
    default T cumProd() {
        return cumProd(false);
    }

    /// The product so far, with Arrow's options.
    default T cumProd(CumulativeOptions options) {
        return pipe(self -> options.call(WindowFunction.CUM_PROD, self));
    }

    /// The product so far, or with `reverse` that of the rows from here on.
    default T cumProd(boolean reverse) {
        return running(WindowFunction.CUM_PROD, "reverse", reverse);
    }

    /// As [#cumProd()], in the values' own type, in which an integer wraps.
    default T cumProdWrapping() {
        return running(WindowFunction.CUM_PROD, "wrap", true);
    }

    /// The least value so far. It is NaN only while every value has been.
    default T cumMin() {
        return cumMin(false);
    }

    /// The least value so far, with Arrow's options.
    default T cumMin(CumulativeOptions options) {
        return pipe(self -> options.call(WindowFunction.CUM_MIN, self));
    }

    /// The least value so far, or with `reverse` from here on.
    default T cumMin(boolean reverse) {
        return running(WindowFunction.CUM_MIN, "reverse", reverse);
    }

    /// The greatest value so far.
    default T cumMax() {
        return cumMax(false);
    }

    /// The greatest value so far, with Arrow's options.
    default T cumMax(CumulativeOptions options) {
        return pipe(self -> options.call(WindowFunction.CUM_MAX, self));
    }

    /// The greatest value so far, or with `reverse` from here on.
    default T cumMax(boolean reverse) {
        return running(WindowFunction.CUM_MAX, "reverse", reverse);
    }

    /// How many values so far are not null. It is never null itself.
    default T cumCount() {
        return cumCount(false);
    }

    /// As [#cumCount()], or with `reverse` from here on.
    default T cumCount(boolean reverse) {
        return running(WindowFunction.CUM_COUNT, "reverse", reverse);
    }

    /// The mean so far.
    default T cumMean() {
        return cumMean(false);
    }

    /// The mean so far, with Arrow's options.
    default T cumMean(CumulativeOptions options) {
        return pipe(self -> options.call(WindowFunction.CUM_MEAN, self));
    }

    /// The mean so far, or with `reverse` that of the rows from here on.
    default T cumMean(boolean reverse) {
        return running(WindowFunction.CUM_MEAN, "reverse", reverse);
    }

    private T running(WindowFunction function, String option, boolean value) {
        return pipe(function.head().with(option, value)::of);
    }
}
