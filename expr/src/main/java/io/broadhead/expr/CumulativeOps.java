package io.broadhead.expr;

/// Running aggregates, from the first row or, with `reverse`, from the last.
///
/// A null row stays null and leaves the running value as it is. Each has the type of its aggregate, and
/// raises at the first row whose value does not fit that type.
///
/// @param <T> `Expr` or `Series`
public interface CumulativeOps<T> extends Pipeable<T> {
    default T cumSum() {
        return cumSum(false);
    }

    default T cumSum(CumulativeOptions options) {
        return pipe(self -> options.call(WindowFunction.CUM_SUM, self));
    }

    default T cumSum(boolean reverse) {
        return running(WindowFunction.CUM_SUM, "reverse", reverse);
    }

    /// As [#cumSum()], in the values' own type, in which an integer wraps.
    default T cumSumWrapping() {
        return running(WindowFunction.CUM_SUM, "wrap", true);
    }

    default T cumProd() {
        return cumProd(false);
    }

    default T cumProd(CumulativeOptions options) {
        return pipe(self -> options.call(WindowFunction.CUM_PROD, self));
    }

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

    default T cumMin(CumulativeOptions options) {
        return pipe(self -> options.call(WindowFunction.CUM_MIN, self));
    }

    default T cumMin(boolean reverse) {
        return running(WindowFunction.CUM_MIN, "reverse", reverse);
    }

    default T cumMax() {
        return cumMax(false);
    }

    default T cumMax(CumulativeOptions options) {
        return pipe(self -> options.call(WindowFunction.CUM_MAX, self));
    }

    default T cumMax(boolean reverse) {
        return running(WindowFunction.CUM_MAX, "reverse", reverse);
    }

    /// How many values so far are not null. It is never null itself.
    default T cumCount() {
        return cumCount(false);
    }

    default T cumCount(boolean reverse) {
        return running(WindowFunction.CUM_COUNT, "reverse", reverse);
    }

    default T cumMean() {
        return cumMean(false);
    }

    default T cumMean(CumulativeOptions options) {
        return pipe(self -> options.call(WindowFunction.CUM_MEAN, self));
    }

    default T cumMean(boolean reverse) {
        return running(WindowFunction.CUM_MEAN, "reverse", reverse);
    }

    private T running(WindowFunction function, String option, boolean value) {
        return pipe(function.head().with(option, value)::of);
    }
}
