package io.broadhead.expr;

import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Methods that take or give positions. A position counts from 0 within the group, the partition or the frame.
///
/// @param <T> `Expr` or `Series`
public interface IndexOps<T> extends Pipeable<T> {
    /// The values at some indices: an expression, one integer, or a series of any length. A negative index counts from
    /// the end, a null one gives null, and one out of range raises.
    default T gather(Object indices) {
        return gather(indices, false);
    }

    /// The values at these indices, as in `gather(0, -1)`.
    default T gather(long first, long... rest) {
        return gather(ListedColumn.of(
                DataType.INT64,
                LongStream.concat(LongStream.of(first), LongStream.of(rest)).boxed()));
    }

    /// As [#gather(Object)], where an index out of range may give null instead.
    default T gather(Object indices, boolean nullOnOutOfBounds) {
        return withOperand(WindowFunction.GATHER.head().with("null_on_oob", nullOnOutOfBounds), indices);
    }

    /// As [#gather(Object)], but a negative index raises.
    default T take(Object indices) {
        return withOperand(WindowFunction.TAKE.head(), indices);
    }

    /// The first value, and each `n`th after it.
    default T gatherEvery(long n) {
        return gatherEvery(n, 0);
    }

    /// The value at `offset`, and each `n`th after it.
    default T gatherEvery(long n, long offset) {
        return pipe(WindowFunction.GATHER_EVERY.head().with("n", n).with("offset", offset)::of);
    }

    /// Puts each value at its index. The last of equal indices wins, and a position that none names is null:
    /// `[a, b, c]` by `[2, 0, 2]` gives `[b, null, c]`.
    default T scatter(Object indices) {
        return scatter(indices, -1);
    }

    /// The result has `maxIndex + 1` values, or as many as these if that is negative.
    default T scatter(Object indices, long maxIndex) {
        return withOperand(WindowFunction.SCATTER.head().with("max_index", maxIndex), indices);
    }

    /// For each position, the i32 index of the last of these integers that names it, or null.
    default T inversePermutation() {
        return inversePermutation(-1);
    }

    /// The result has `maxIndex + 1` values, or as many as these if that is negative.
    default T inversePermutation(long maxIndex) {
        return pipe(WindowFunction.INVERSE_PERMUTATION.head().with("max_index", maxIndex)::of);
    }

    /// Gives the rows where `mask` is true the `replacements` in turn, and makes those null where it is:
    /// `[1, 2, 3]` by `[true, false, true]` and `[8, 9]` gives `[8, 2, 9]`. A single value replaces them all.
    default T replaceWithMask(Object mask, @Nullable Object replacements) {
        return pipe(self -> WindowFunction.REPLACE_WITH_MASK.head().of(self, Exprs.lit(mask), Exprs.lit(replacements)));
    }

    /// The i64 indices that put the values in ascending order. Ties keep their order.
    default T argSort() {
        return argSort(SortOrder.ASCENDING);
    }

    /// The i64 indices that put the values in this order. Ties keep theirs.
    default T argSort(SortOrder order) {
        return pipe(WindowFunction.ARG_SORT.head().with(order)::of);
    }

    /// The i64 indices that put the values in this order, where further keys settle the ties in turn. Those are as in
    /// [ArrangeOps#sortBy]: `col("city").lexsort(SortOrder.ASCENDING, desc("price"))`.
    default T lexsort(SortOrder order, Object... further) {
        return pipe(self -> self.rowNumber()
                .cast(DataType.INT64)
                .sub(1)
                .sortBy(Stream.concat(Stream.of(new SortKey(self, order)), Stream.of(further))
                        .toArray()));
    }

    /// The i64 indices of the `n` least values, then of the one that a sort has at position `n`, then of the rest.
    /// They increase on each side.
    default T partitionNth(long n) {
        return partitionNth(n, SortOrder.ASCENDING);
    }

    /// As [#partitionNth(long)], for a sort in this order.
    default T partitionNth(long n, SortOrder order) {
        if (n < 0) {
            throw new InvalidQueryException("partitionNth takes a position of 0 or more, not " + n);
        }
        return pipe(WindowFunction.PARTITION_NTH.head().with(order).with("n", n)::of);
    }

    /// The i64 index at which each distinct value first appears.
    default T argUnique() {
        return pipe(WindowFunction.ARG_UNIQUE.head()::of);
    }

    /// The i64 indices of the Booleans that are true.
    default T argTrue() {
        return pipe(WindowFunction.ARG_TRUE.head()::of);
    }

    /// The u64 indices of the values that are neither null, zero nor false. NaN is not zero.
    default T indicesNonzero() {
        return pipe(WindowFunction.INDICES_NONZERO.head()::of);
    }

    private T withOperand(Compound.Window head, Object indices) {
        return pipe(self -> head.of(self, Exprs.lit(indices)));
    }
}
