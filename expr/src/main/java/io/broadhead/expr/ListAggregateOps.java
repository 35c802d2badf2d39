package io.broadhead.expr;

import org.jspecify.annotations.Nullable;

/// The methods of [ListOps] that reduce each list to one value. They mean what those of [AggregateOps] do: most skip
/// nulls, and give null for a list with no values.
///
/// @param <T> `Expr` or `Series`
public interface ListAggregateOps<T> extends Pipeable<T> {
    /// As [ListOps#eval], but an expression that reduces the elements gives its value rather than a list of it.
    ///
    /// ```java
    /// col("a").list().agg(element().gt(1).sum());   // [1, 3, 5] -> 2
    /// ```
    default T agg(Expr reduction) {
        return pipe(new Compound.PerElement(reduction, true)::of);
    }

    /// The number of elements, nulls included.
    default T len() {
        return call("list_len");
    }

    /// The same as i32, which is Arrow's `list_value_length`.
    default T valueLength() {
        return call("list_value_length");
    }

    /// Whether an element is `value`. Null matches null, and NaN matches NaN.
    default T contains(@Nullable Object value) {
        return call("list_contains", new @Nullable Object[] {value});
    }

    /// How many elements are `value`, as [#contains] compares them.
    default T countMatches(@Nullable Object value) {
        return call("list_count_matches", new @Nullable Object[] {value});
    }

    /// The total. It raises only if the true total does not fit.
    default T sum() {
        return call("list_sum");
    }

    /// The mean of numbers or Booleans, as f64.
    default T mean() {
        return call("list_mean");
    }

    /// The least element. It is NaN only when every value is.
    default T min() {
        return call("list_min");
    }

    /// The greatest element. It is NaN only when every value is.
    default T max() {
        return call("list_max");
    }

    /// The first index of [#min].
    default T argMin() {
        return call("list_arg_min");
    }

    /// The first index of [#max].
    default T argMax() {
        return call("list_arg_max");
    }

    /// The exact median, with NaN as the greatest value.
    default T median() {
        return agg(Exprs.element().median());
    }

    /// The sample variance.
    default T var() {
        return var(1);
    }

    /// The variance, dividing by the count less `ddof`. It is null unless that is positive.
    default T var(int ddof) {
        return agg(Exprs.element().var(ddof));
    }

    /// The sample standard deviation.
    default T std() {
        return std(1);
    }

    /// The square root of [#var(int)].
    default T std(int ddof) {
        return agg(Exprs.element().std(ddof));
    }

    /// How many distinct elements there are, with null as one of them.
    default T nUnique() {
        return call("list_n_unique");
    }

    /// Whether any Boolean is true.
    default T any() {
        return call("list_any");
    }

    /// Whether every Boolean is true.
    default T all() {
        return call("list_all");
    }

    /// The strings that are not null, with `separator` between them.
    default T join(Object separator) {
        return join(separator, true);
    }

    /// Unless nulls are ignored, a list that holds one gives null.
    default T join(Object separator, boolean ignoreNulls) {
        return call(new Compound.Call("list_join").with("ignore_nulls", ignoreNulls), separator);
    }
}
