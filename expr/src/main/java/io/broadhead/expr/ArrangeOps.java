package io.broadhead.expr;

import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/// Dropping, adding to and reordering a column's values.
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

    /// With `emitNulls`, a null condition gives a null rather than dropping its row. The condition is an expression or
    /// a series.
    default T filter(Object condition, boolean emitNulls) {
        return pipe(self ->
                WindowFunction.FILTER.head().with("emit_null", emitNulls).of(self, Exprs.lit(condition)));
    }

    /// The numbers that are not NaN. Nulls stay.
    default T dropNans() {
        return pipe(WindowFunction.DROP_NANS.head()::of);
    }

    /// The values that are not null, in their order. NaN stays.
    default T dropNulls() {
        return pipe(WindowFunction.DROP_NULLS.head()::of);
    }

    /// The values from the last to the first.
    default T reverse() {
        return pipe(WindowFunction.REVERSE.head()::of);
    }

    /// The values in ascending order, with NaN and then nulls last.
    default T sort() {
        return sort(SortOrder.ASCENDING);
    }

    /// Sorts stably in this order.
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

    /// The first `count` values, or all if there are fewer.
    default T head(long count) {
        return slice(0, count);
    }

    /// The last `count` values, or all if there are fewer.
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

    /// The values in random order. A seed is chosen at this call.
    default T shuffle() {
        return shuffle(new SplittableRandom().nextLong());
    }

    /// The values in a random order, which is the same for one seed.
    default T shuffle(long seed) {
        return pipe(WindowFunction.SHUFFLE.head().with("seed", seed)::of);
    }

    /// The values of `count` different rows, drawn at random, in their order.
    default T sample(long count) {
        return sample(Sample.of(count));
    }

    /// With one seed, it draws the rows that the frame's `sample` does.
    default T sample(Sample sample) {
        return pipe(sample.head()::of);
    }

    /// These values, and then those of an expression, of a series of any length, or of a literal.
    default T append(@Nullable Object other) {
        return pipe(self -> WindowFunction.APPEND.head().of(self, Exprs.lit(other)));
    }

    /// These values, and then a single value `count` times.
    default T extendConstant(@Nullable Object value, long count) {
        return pipe(
                self -> WindowFunction.EXTEND_CONSTANT.head().with("n", count).of(self, Exprs.lit(value)));
    }

    /// The elements of these lists, with a null for each list that is empty or null.
    default T explode() {
        return pipe(WindowFunction.EXPLODE.head()::of);
    }
}
