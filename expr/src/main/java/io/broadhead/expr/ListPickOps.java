package io.broadhead.expr;

import java.util.SplittableRandom;

/// The methods of [ListOps] that give each list some of its own elements, in some order.
///
/// Distinct elements are as the keys of a group-by are, and come in order of first appearance.
///
/// @param <T> `Expr` or `Series`
public interface ListPickOps<T> extends Pipeable<T> {
    /// The elements from `offset` on.
    default T slice(Object offset) {
        return slice(offset, Long.MAX_VALUE);
    }

    /// Those of the `length` positions from `offset` on that the list has.
    default T slice(Object offset, Object length) {
        return call("list_sublist", offset, length);
    }

    /// The first `count` elements, or all if there are fewer.
    default T head(Object count) {
        return slice(0, count);
    }

    /// The last `count` elements, or all if there are fewer.
    default T tail(Object count) {
        return slice(Exprs.lit(count).cast(DataType.INT64).neg(), count);
    }

    /// Arrow's `list_slice`: every `step`th element from `start` up to `stop`, which is left out. A negative `stop` is
    /// the end. `stride(1, 5, 2)` takes the indices 1 and 3.
    default T stride(long start, long stop, long step) {
        return stride(start, stop, step, false);
    }

    /// With `fixedSize` the result is a fixed list, which nulls fill up.
    default T stride(long start, long stop, long step, boolean fixedSize) {
        return call(new Compound.Call("list_slice")
                .with("start", start)
                .with("stop", stop)
                .with("step", step)
                .with("return_fixed_size_list", fixedSize));
    }

    /// Every `n`th element, starting with the first.
    default T gatherEvery(Object n) {
        return gatherEvery(n, 0);
    }

    /// Every `n`th element from `offset` on.
    default T gatherEvery(Object n, Object offset) {
        return call("list_gather_every", n, offset);
    }

    /// The elements at a list of indices, as in `gather(List.of(0, -1))`. It raises where there is none, and a null
    /// index gives a null.
    default T gather(Object indices) {
        return gather(indices, false);
    }

    /// The elements at a list of indices, with null where there is none if that is asked for.
    default T gather(Object indices, boolean nullOnOutOfBounds) {
        return call(new Compound.Call("list_gather").with("null_on_oob", nullOnOutOfBounds), indices);
    }

    /// The elements in ascending order, then NaN, then nulls.
    default T sort() {
        return sort(false);
    }

    /// The elements in either order, then NaN, then nulls.
    default T sort(boolean descending) {
        return sort(descending, true);
    }

    /// Unless `nullsLast` is set, nulls and then NaN come first.
    default T sort(boolean descending, boolean nullsLast) {
        return call(
                new Compound.Call("list_sort").with("descending", descending).with("nulls_first", !nullsLast));
    }

    /// The elements, last first.
    default T reverse() {
        return call("list_reverse");
    }

    /// The elements one place later: `[1, 2, 3]` gives `[null, 1, 2]`.
    default T shift() {
        return shift(1);
    }

    /// The elements `n` places later, or earlier if it is negative.
    default T shift(Object n) {
        return call("list_shift", n);
    }

    /// Elements drawn at random, in their own order. An integer says how many, and a float what share, rounded down. It
    /// raises where a list has too few. The seed is chosen when this is called.
    default T sample(Object size) {
        return sample(size, false, false, new SplittableRandom().nextLong());
    }

    /// Elements drawn at random. The draw depends only on the seed and the list's row number.
    default T sample(Object size, boolean withReplacement, boolean shuffle, long seed) {
        Compound.Call head = new Compound.Call("list_sample")
                .with("with_replacement", withReplacement)
                .with("shuffle", shuffle)
                .with("seed", seed);
        return pipe(self -> self.call(head, size, Exprs.rowNumber()));
    }

    /// Each distinct element.
    default T unique() {
        return call("list_unique");
    }

    /// The distinct elements that are in either list.
    default T setUnion(Object other) {
        return call("list_set_union", other);
    }

    /// The distinct elements that are in both lists.
    default T setIntersection(Object other) {
        return call("list_set_intersection", other);
    }

    /// The distinct elements that are not in the other list.
    default T setDifference(Object other) {
        return call("list_set_difference", other);
    }

    /// The distinct elements that are in just one of the lists.
    default T setSymmetricDifference(Object other) {
        return call("list_set_symmetric_difference", other);
    }
}
