package io.broadhead.expr;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// The less common reductions, which follow the rules of [AggregateOps].
///
/// @param <R> `Expr` on an expression, [Scalar] on a `Series`
public interface ReductionOps<R> {
    /// The single value that `reduction` makes of this column.
    R reduce(UnaryOperator<Expr> reduction);

    /// Any aggregate of one argument, with its options.
    default R aggregate(Compound.Aggregate function) {
        return reduce(self -> new Compound(function, List.of(self)));
    }

    /// Any aggregate of one argument, with the grammar's defaults, which are Arrow's.
    default R aggregate(Aggregation function) {
        return aggregate(new Compound.Aggregate(function));
    }

    /// An aggregate with Arrow's two rules for nulls. It is null if there are fewer than `minCount` values, or if one
    /// is null and `skipNulls` is not set. `aggregate(Aggregation.SUM, true, 0)` gives 0 on no values.
    default R aggregate(Aggregation function, boolean skipNulls, long minCount) {
        return aggregate(new Compound.Aggregate(function), skipNulls, minCount);
    }

    /// As [#aggregate(Aggregation, boolean, long)], for an aggregate with options of its own.
    default R aggregate(Compound.Aggregate function, boolean skipNulls, long minCount) {
        return reduce(self -> self.aggregate(function)
                .aggregate(new Compound.Aggregate(Aggregation.REQUIRE)
                        .with("skip_nulls", skipNulls)
                        .with("min_count", minCount)));
    }

    /// Whether any value is null.
    default R hasNulls() {
        return aggregate(Aggregation.HAS_NULLS);
    }

    /// How many distinct values there are, not counting null.
    default R countDistinct() {
        return aggregate(Aggregation.COUNT_DISTINCT);
    }

    /// The exact number of distinct values, with null as one of them.
    default R approxNUnique() {
        return aggregate(Aggregation.APPROX_N_UNIQUE);
    }

    /// A list of the distinct values that are not null, ascending.
    default R distinct() {
        return aggregate(Aggregation.DISTINCT);
    }

    /// The least value, or NaN if any is.
    default R nanMin() {
        return aggregate(Aggregation.NAN_MIN);
    }

    /// The greatest value, or NaN if any is.
    default R nanMax() {
        return aggregate(Aggregation.NAN_MAX);
    }

    /// The bits that all the integers or Booleans have.
    default R bitwiseAnd() {
        return aggregate(Aggregation.BITWISE_AND);
    }

    /// The bits that are set in any value.
    default R bitwiseOr() {
        return aggregate(Aggregation.BITWISE_OR);
    }

    /// The bits that are set in an odd number of values.
    default R bitwiseXor() {
        return aggregate(Aggregation.BITWISE_XOR);
    }

    /// The product, in which integers wrap in 64 bits.
    default R productWrapping() {
        return aggregate(Aggregation.PRODUCT);
    }

    /// A struct of the `first` and the `last` value that is not null, or without `skipNulls` of any.
    default R firstLast(boolean skipNulls) {
        return aggregate(new Compound.Aggregate(Aggregation.FIRST_LAST).with("skip_nulls", skipNulls));
    }

    /// Some row's value, null or not. It is always the first.
    default R one() {
        return aggregate(Aggregation.ONE);
    }

    /// The only row's value. It raises if there are more, or none.
    default R item() {
        return item(false);
    }

    /// With `allowEmpty`, no rows give null.
    default R item(boolean allowEmpty) {
        return aggregate(new Compound.Aggregate(Aggregation.ITEM).with("allow_empty", allowEmpty));
    }

    /// The index from 0 of the first row with a value, or null. It finds null and NaN too.
    default R indexOf(@Nullable Object value) {
        return withOperand(new Compound.Aggregate(Aggregation.INDEX_OF), value);
    }

    /// The index from 0 of the first row that equals a value, or -1. Null and NaN equal nothing.
    default R index(@Nullable Object value) {
        return withOperand(new Compound.Aggregate(Aggregation.INDEX), value);
    }

    /// The sum of the products with an expression or a series, over the rows where neither is null.
    default R dot(Object other) {
        return withOperand(new Compound.Aggregate(Aggregation.DOT), KeyArguments.of(other));
    }

    /// The sample covariance with an expression or a series, over the rows where neither is null.
    default R cov(Object other) {
        return cov(other, 1);
    }

    /// The covariance, dividing by the count less `ddof`.
    default R cov(Object other, int ddof) {
        return reduce(self -> Exprs.cov(self, other, ddof));
    }

    /// Pearson's correlation with an expression or a series, over the rows where neither is null.
    default R corr(Object other) {
        return reduce(self -> Exprs.corr(self, other));
    }

    /// Shannon's entropy in nats, of the numbers as shares of their sum.
    default R entropy() {
        return entropy(Math.E, true);
    }

    /// `-sum(p log p)`, in which a `p` of 0 adds nothing. Without `normalize` the numbers are taken as they are.
    default R entropy(double base, boolean normalize) {
        return aggregate(
                new Compound.Aggregate(Aggregation.ENTROPY).with("base", base).with("normalize", normalize));
    }

    /// A list of the `count` most frequent values as structs of `mode` and `count`. Lesser values win ties.
    default R modes(long count) {
        return aggregate(new Compound.Aggregate(Aggregation.MODES).with("n", count));
    }

    /// A list of exact quantiles, each from 0 to 1, with NaN as the greatest value.
    default R quantiles(Interpolation interpolation, double... qs) {
        return withOperand(
                new Compound.Aggregate(Aggregation.QUANTILES)
                        .with("interpolation", interpolation)
                        .with("skip_nans", false),
                LiteralLists.of(qs));
    }

    /// The value at a quantile in the column's own type, which need only have an order. The interpolation is neither
    /// `LINEAR` nor `MIDPOINT`, and NaN is skipped.
    default R quantileValue(double q, Interpolation interpolation) {
        return aggregate(
                new Compound.Aggregate(Aggregation.QUANTILE_VALUE).with("q", q).with("interpolation", interpolation));
    }

    /// The exact median of the numbers that are not NaN.
    default R approximateMedian() {
        return aggregate(Aggregation.APPROXIMATE_MEDIAN);
    }

    /// The exact linear quantile of the numbers that are not NaN.
    default R tdigest(double q) {
        return aggregate(new Compound.Aggregate(Aggregation.TDIGEST).with("q", q));
    }

    /// The strings in order, with a separator between them. Unless nulls are ignored, one makes the result null.
    default R joinStrings(String separator, boolean ignoreNulls) {
        return aggregate(new Compound.Aggregate(Aggregation.JOIN_STRINGS)
                .with("separator", separator)
                .with("ignore_nulls", ignoreNulls));
    }

    /// A struct with a field for each of `names`, which holds the value whose key that is. It raises where
    /// a key has two values, and ignores other keys. The keys are strings, bytes or integers.
    default R pivotWider(Object keys, List<String> names) {
        return pivotWider(keys, names, false, false);
    }

    /// With `keepFirst` a key's first value wins, and with `raiseUnexpected` a key outside `names` raises.
    default R pivotWider(Object keys, List<String> names, boolean keepFirst, boolean raiseUnexpected) {
        Compound.Aggregate head = new Compound.Aggregate(Aggregation.PIVOT_WIDER)
                .with("keep_first", keepFirst)
                .with("raise_unexpected", raiseUnexpected);
        return reduce(self -> new Compound(head, List.of(self, KeyArguments.of(keys), LiteralLists.of(names))));
    }

    private R withOperand(Compound.Aggregate head, @Nullable Object other) {
        return reduce(self -> new Compound(head, List.of(self, Exprs.lit(other))));
    }
}
