package io.broadhead.expr;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// Methods that give each row a value from other rows of its group, its partition or the frame. Rows stay
/// where they are.
///
/// @param <T> `Expr` or `Series`
public interface WindowOps<T> extends Pipeable<T> {
    /// Computes this within each partition, and gives each row its result.
    ///
    /// Names and expressions are partition keys. Sort keys give the order in which a partition's rows are seen:
    /// `col("x").cumSum().over("account", asc("time"))`.
    default T over(Object... keys) {
        return over(List.of(keys));
    }

    default T over(List<?> keys) {
        return pipe(self -> {
            Expr within = KeyArguments.call(WindowFunction.OVER.head(), self.unaliased(), keys);
            return self.equals(self.unaliased()) ? within : within.alias(self.outputName());
        });
    }

    /// Each value's position from 1, as u32.
    default T rowNumber() {
        return window(WindowFunction.ROW_NUMBER.head());
    }

    /// The rank from 1 in ascending order, where ties get their average. A null has no rank.
    default T rank() {
        return rank(RankMethod.AVERAGE);
    }

    /// The rank as u32, or as f64 for the average.
    default T rank(RankMethod method) {
        return rank(method, SortOrder.ASCENDING);
    }

    default T rank(RankMethod method, SortOrder order) {
        return ranked(WindowFunction.RANK.head().with("method", method).with("skip_nulls", true), order);
    }

    /// `(rank - 1) / (rows - 1)`, where ties get their least rank. Here and in the ranks below, nulls tie and
    /// have a rank.
    default T percentRank() {
        return percentRank(SortOrder.ASCENDING);
    }

    default T percentRank(SortOrder order) {
        return ranked(WindowFunction.PERCENT_RANK.head(), order);
    }

    /// The share of rows that sort no later than this one.
    default T cumeDist() {
        return cumeDist(SortOrder.ASCENDING);
    }

    default T cumeDist(SortOrder order) {
        return ranked(WindowFunction.CUME_DIST.head(), order);
    }

    /// `(rank - 0.5) / rows`, where ties get their average rank.
    default T rankQuantile() {
        return rankQuantile(SortOrder.ASCENDING);
    }

    default T rankQuantile(SortOrder order) {
        return ranked(WindowFunction.RANK_QUANTILE.head(), order);
    }

    /// The standard normal distribution's value at [#rankQuantile].
    default T rankNormal() {
        return rankNormal(SortOrder.ASCENDING);
    }

    default T rankNormal(SortOrder order) {
        return ranked(WindowFunction.RANK_NORMAL.head(), order);
    }

    /// Whether no earlier row has this value. Values are equal as keys are, so null equals null.
    default T isFirstDistinct() {
        return window(WindowFunction.IS_FIRST_DISTINCT.head());
    }

    default T isLastDistinct() {
        return window(WindowFunction.IS_LAST_DISTINCT.head());
    }

    /// Whether no other row has this value.
    default T isUnique() {
        return window(WindowFunction.IS_UNIQUE.head());
    }

    default T isDuplicated() {
        return window(WindowFunction.IS_DUPLICATED.head());
    }

    default T shift() {
        return shift(1);
    }

    /// The value `n` rows earlier, or later if `n` is negative, and null where there is no such row.
    default T shift(long n) {
        return window(WindowFunction.SHIFT.head().with("n", n));
    }

    /// As [#shift(long)], with `fill` where there is no such row.
    default T shift(long n, @Nullable Object fill) {
        return pipe(self -> WindowFunction.SHIFT.head().with("n", n).of(self, Exprs.lit(fill)));
    }

    default T diff() {
        return diff(1);
    }

    /// The value minus that `n` rows earlier. Unsigned values give a signed difference, and overflow raises.
    default T diff(long n) {
        return window(WindowFunction.DIFF.head().with("n", n));
    }

    /// As [#diff(long)], in the values' own type, in which it wraps.
    default T diffWrapping(long n) {
        return window(WindowFunction.DIFF.head().with("n", n).with("wrap", true));
    }

    default T pctChange() {
        return pctChange(1);
    }

    /// The change since `n` rows earlier, as a fraction of the earlier value.
    default T pctChange(long n) {
        return window(WindowFunction.PCT_CHANGE.head().with("n", n));
    }

    /// Replaces each null by the last value before it.
    default T forwardFill() {
        return window(WindowFunction.FORWARD_FILL.head());
    }

    /// Fills only the nulls within `limit` rows of the value.
    default T forwardFill(long limit) {
        return window(WindowFunction.FORWARD_FILL.head().with("limit", limit));
    }

    /// Replaces each null by the first value after it.
    default T backwardFill() {
        return window(WindowFunction.BACKWARD_FILL.head());
    }

    /// Fills only the nulls within `limit` rows of the value.
    default T backwardFill(long limit) {
        return window(WindowFunction.BACKWARD_FILL.head().with("limit", limit));
    }

    private T ranked(Compound.Window head, SortOrder order) {
        return pipe(self -> head.of(KeyArguments.of(new SortKey(self, order))));
    }

    private T window(Compound.Window head) {
        return pipe(head::of);
    }
}
