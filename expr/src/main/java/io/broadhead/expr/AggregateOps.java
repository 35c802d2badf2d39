package io.broadhead.expr;

/// Reductions. They skip nulls and give null on no values, except that counts give 0.
///
/// @param <R> `Expr` on an expression, [Scalar] on a `Series`
public interface AggregateOps<R> {
    /// Any aggregate of one argument, with its options.
    R aggregate(Compound.Aggregate function);

    /// Any aggregate of one argument, with the grammar's defaults, which are Arrow's.
    default R aggregate(Aggregation function) { return aggregate(new Compound.Aggregate(function)); }

    /// The total, as i64, u64, f64 or a decimal of 38 digits. It raises only if the true total does not fit.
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
}
