package io.broadhead.expr;

/// Reductions. Unless it is said otherwise they skip nulls and give null on no values, and counts give 0.
///
/// @param <R> `Expr` on an expression, [Scalar] on a `Series`
public interface AggregateOps<R> extends ReductionOps<R> {
    /// The total, as i64, u64, f64, a decimal of 38 digits or a duration. It raises only if the true total does
    /// not fit.
    default R sum() {
        return aggregate(Aggregation.SUM);
    }

    /// The least value. It is NaN only when every value is.
    default R min() {
        return aggregate(Aggregation.MIN);
    }

    /// The greatest value. It is NaN only when every value is.
    default R max() {
        return aggregate(Aggregation.MAX);
    }

    /// The mean as f64. That of times keeps their type and rounds down, and that of dates is a timestamp.
    default R mean() {
        return aggregate(Aggregation.MEAN);
    }

    /// How many values are not null.
    default R count() {
        return aggregate(Aggregation.COUNT);
    }

    /// How many rows there are, nulls included.
    default R len() {
        return aggregate(Aggregation.LEN);
    }

    /// How many distinct values there are, with null as one of them.
    default R nUnique() {
        return aggregate(keepingNulls(Aggregation.COUNT_DISTINCT));
    }

    /// Whether any Boolean is true.
    default R any() {
        return aggregate(Aggregation.ANY);
    }

    /// Whether every Boolean is true.
    default R all() {
        return aggregate(Aggregation.ALL);
    }

    /// Unless nulls are ignored, it is null where they might decide it.
    default R any(boolean ignoreNulls) {
        return aggregate(Aggregation.ANY, ignoreNulls, 1);
    }

    /// As [#any(boolean)].
    default R all(boolean ignoreNulls) {
        return aggregate(Aggregation.ALL, ignoreNulls, 1);
    }

    /// The product, as i64, u64 or f64. It raises only if the true product of integers does not fit.
    default R product() {
        return aggregate(Aggregation.PRODUCT_CHECKED);
    }

    /// The first row's value, null or not.
    default R first() {
        return aggregate(keepingNulls(Aggregation.FIRST));
    }

    /// The last row's value, null or not.
    default R last() {
        return aggregate(keepingNulls(Aggregation.LAST));
    }

    /// The index, from 0, of the first row that holds [#min].
    default R argMin() {
        return aggregate(Aggregation.ARG_MIN);
    }

    /// The index, from 0, of the first row that holds [#max].
    default R argMax() {
        return aggregate(Aggregation.ARG_MAX);
    }

    /// A struct of `min` and `max`.
    default R minMax() {
        return aggregate(Aggregation.MIN_MAX);
    }

    /// The most frequent value, and the least of those that tie.
    default R mode() {
        return aggregate(Aggregation.MODE);
    }

    /// A list of every value, nulls included, in order.
    default R implode() {
        return aggregate(Aggregation.LIST);
    }

    /// The sample variance.
    default R var() {
        return var(1);
    }

    /// The variance, dividing by the count less `ddof`. It is null unless that is positive.
    default R var(int ddof) {
        return aggregate(new Compound.Aggregate(Aggregation.VARIANCE).with("ddof", ddof));
    }

    /// The sample standard deviation.
    default R std() {
        return std(1);
    }

    /// The square root of [#var(int)].
    default R std(int ddof) {
        return aggregate(new Compound.Aggregate(Aggregation.STDDEV).with("ddof", ddof));
    }

    /// The population's skewness.
    default R skew() {
        return skew(true);
    }

    /// The skewness. Unless `bias` is set, it is corrected for the sample's size and needs three values.
    default R skew(boolean bias) {
        return aggregate(new Compound.Aggregate(Aggregation.SKEW).with("biased", bias));
    }

    /// The population's excess kurtosis.
    default R kurtosis() {
        return kurtosis(true, true);
    }

    /// The kurtosis, less 3 if `fisher` is set. Unless `bias` is set, it is corrected for the sample's size and
    /// needs four values.
    default R kurtosis(boolean fisher, boolean bias) {
        return aggregate(new Compound.Aggregate(Aggregation.KURTOSIS)
                .with("fisher", fisher)
                .with("biased", bias));
    }

    /// The exact median, with NaN as the greatest value.
    default R median() {
        return aggregate(new Compound.Aggregate(Aggregation.MEDIAN).with("skip_nans", false));
    }

    /// The value nearest to the quantile `q`, from 0 to 1.
    default R quantile(double q) {
        return quantile(q, Interpolation.NEAREST);
    }

    /// The exact quantile `q`, from 0 to 1, with NaN as the greatest value.
    default R quantile(double q, Interpolation interpolation) {
        return aggregate(new Compound.Aggregate(Aggregation.QUANTILE)
                .with("q", q)
                .with("interpolation", interpolation)
                .with("skip_nans", false));
    }

    private static Compound.Aggregate keepingNulls(Aggregation function) {
        return new Compound.Aggregate(function).with("skip_nulls", false);
    }
}
