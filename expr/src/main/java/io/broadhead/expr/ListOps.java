package io.broadhead.expr;

import org.jspecify.annotations.Nullable;

/// The methods on each row's list, reached through `list()`. A null list gives null, and a negative index
/// counts from the end.
///
/// @param <T> `Expr` or `Series`
public interface ListOps<T> extends Pipeable<T> {
    /// The number of elements, nulls included.
    default T len() {
        return call("list_len");
    }

    /// The element at an index. It raises where there is none.
    default T get(Object index) {
        return get(index, false);
    }

    default T get(Object index, boolean nullOnOutOfBounds) {
        return call(nullOnOutOfBounds ? "list_element" : "list_get", index);
    }

    /// The first element, or null for an empty list.
    default T first() {
        return get(0, true);
    }

    default T last() {
        return get(-1, true);
    }

    /// Whether an element is `value`. Null matches null, and NaN matches NaN.
    default T contains(@Nullable Object value) {
        return call("list_contains", new @Nullable Object[] {value});
    }

    /// The elements from `offset` on.
    default T slice(Object offset) {
        return slice(offset, Long.MAX_VALUE);
    }

    /// Those of the `length` positions from `offset` on that the list has.
    default T slice(Object offset, Object length) {
        return call("list_sublist", offset, length);
    }

    default T head(Object count) {
        return slice(0, count);
    }

    default T tail(Object count) {
        return slice(Exprs.lit(count).cast(DataType.INT64).neg(), count);
    }

    /// The sum, as the aggregate has it: null for a list with no values, and an error if it overflows.
    default T sum() {
        return call("list_sum");
    }

    default T mean() {
        return call("list_mean");
    }

    default T min() {
        return call("list_min");
    }

    default T max() {
        return call("list_max");
    }

    /// The elements in ascending order, then NaN, then nulls.
    default T sort() {
        return sort(false);
    }

    default T sort(boolean descending) {
        return sort(descending, true);
    }

    default T sort(boolean descending, boolean nullsLast) {
        return call(
                new Compound.Call("list_sort").with("descending", descending).with("nulls_first", !nullsLast));
    }

    /// Each distinct element, in order of first appearance.
    default T unique() {
        return call("list_unique");
    }

    default T reverse() {
        return call("list_reverse");
    }

    /// The strings that are not null, with `separator` between them.
    default T join(String separator) {
        return join(separator, true);
    }

    /// Unless nulls are ignored, a list that holds one gives null.
    default T join(String separator, boolean ignoreNulls) {
        return call(new Compound.Call("list_join").with("ignore_nulls", ignoreNulls), separator);
    }
}
