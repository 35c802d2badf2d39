package io.broadhead.expr;

import java.util.List;

/// Dropping and reordering a column's values.
///
/// Before an aggregate they choose what it sees of each group:
/// `col("x").filter(col("ok")).sortBy("t").last()`. Columns that are put side by side afterwards meet by
/// position, and must have one length.
///
/// @param <T> `Expr` or `Series`
public interface ArrangeOps<T> extends Pipeable<T> {
    /// The values where a condition is true.
    default T filter(Expr condition) {
        return pipe(self -> WindowFunction.FILTER.head().of(self, condition));
    }

    default T dropNulls() {
        return pipe(WindowFunction.DROP_NULLS.head()::of);
    }

    /// The distinct values, null included, in order of first appearance.
    default T unique() {
        return pipe(WindowFunction.UNIQUE.head()::of);
    }

    default T reverse() {
        return pipe(WindowFunction.REVERSE.head()::of);
    }

    /// The values in ascending order, with NaN and then nulls last.
    default T sort() {
        return sort(SortOrder.ASCENDING);
    }

    default T sort(SortOrder order) {
        return pipe(WindowFunction.SORT.head().with(order)::of);
    }

    /// Sorts stably by names, expressions or sort keys: `sortBy("day", desc("price"))`.
    default T sortBy(Object... keys) {
        return pipe(self -> KeyArguments.call(WindowFunction.SORT_BY.head(), self, List.of(keys)));
    }

    /// Up to `count` values from `offset` on. A negative offset counts from the end.
    default T slice(long offset, long count) {
        return pipe(WindowFunction.SLICE.head().with("offset", offset).with("length", count)::of);
    }

    default T head(long count) {
        return slice(0, count);
    }

    default T tail(long count) {
        return slice(-count, count);
    }

    /// The `count` greatest values, greatest first.
    default T topK(long count) {
        return pipe(self -> self.sort(SortOrder.DESCENDING).head(count));
    }

    /// The `count` least values, least first.
    default T bottomK(long count) {
        return pipe(self -> self.sort().head(count));
    }

    /// The i64 indices that put the values in ascending order. Ties keep their order.
    default T argSort() {
        return argSort(SortOrder.ASCENDING);
    }

    default T argSort(SortOrder order) {
        return pipe(self -> indices(self).sortBy(new SortKey(self, order)));
    }

    /// The i64 indices of the `n` least values, then of the one that a sort has at position `n`, then of the rest.
    /// They increase on each side.
    default T partitionNth(long n) {
        return partitionNth(n, SortOrder.ASCENDING);
    }

    default T partitionNth(long n, SortOrder order) {
        if (n < 0) {
            throw new InvalidQueryException("partitionNth takes a position of 0 or more, not " + n);
        }
        return pipe(self -> {
            Expr position = Exprs.rank(RankMethod.ORDINAL, new SortKey(self, order))
                    .cast(DataType.INT64)
                    .sub(1);
            return indices(self).sortBy(position.ge(n), position.gt(n));
        });
    }

    private static Expr indices(Expr values) {
        return WindowFunction.ROW_NUMBER.head().of(values).cast(DataType.INT64).sub(1);
    }
}
