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

    /// As [#over(Object...)], with the keys in a list.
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

    /// The rank in this order. A null has no rank.
    default T rank(RankMethod method, SortOrder order) {
        return rank(method, order, true);
    }

    /// Without `skipNulls`, nulls tie and have a rank, where the order puts them.
    default T rank(RankMethod method, SortOrder order, boolean skipNulls) {
        return ranked(WindowFunction.RANK.head().with("method", method).with("skip_nulls", skipNulls), order);
    }

    /// `(rank - 1) / (rows - 1)`, where ties get their least rank. Here and in the ranks below, nulls tie and
    /// have a rank.
    default T percentRank() {
        return percentRank(SortOrder.ASCENDING);
    }

    /// As [#percentRank()], in this order.
    default T percentRank(SortOrder order) {
        return ranked(WindowFunction.PERCENT_RANK.head(), order);
    }

    /// The share of rows that sort no later than this one.
    default T cumeDist() {
        return cumeDist(SortOrder.ASCENDING);
    }

    /// As [#cumeDist()], in this order.
    default T cumeDist(SortOrder order) {
        return ranked(WindowFunction.CUME_DIST.head(), order);
    }

    /// `(rank - 0.5) / rows`, where ties get their average rank.
    default T rankQuantile() {
        return rankQuantile(SortOrder.ASCENDING);
    }

    /// As [#rankQuantile()], in this order.
    default T rankQuantile(SortOrder order) {
        return ranked(WindowFunction.RANK_QUANTILE.head(), order);
    }

    /// The standard normal distribution's value at [#rankQuantile].
    default T rankNormal() {
        return rankNormal(SortOrder.ASCENDING);
    }

    /// As [#rankNormal()], in this order.
    default T rankNormal(SortOrder order) {
        return rankNormal(order, false);
    }

    /// As [#rankNormal(SortOrder)], and with `float32` rounded to that type.
    default T rankNormal(SortOrder order, boolean float32) {
        return ranked(WindowFunction.RANK_NORMAL.head().with("float32", float32), order);
    }

    /// The value of the row before, and null in the first.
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

    /// The value minus that of the row before: `[3, 5, 4]` gives `[null, 2, -1]`.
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

    /// The change since the row before, as a fraction: `[4, 5]` gives `[null, 0.25]`.
    default T pctChange() {
        return pctChange(1);
    }

    /// The change since `n` rows earlier, as a fraction of the earlier value.
    default T pctChange(long n) {
        return window(WindowFunction.PCT_CHANGE.head().with("n", n));
    }

    /// Whether a value is less than both its neighbours. The first and the last need only beat the one that they have.
    default T peakMin() {
        return window(WindowFunction.PEAK_MIN.head());
    }

    /// As [#peakMin], for a greater value.
    default T peakMax() {
        return window(WindowFunction.PEAK_MAX.head());
    }

    /// Raises the numbers below one quantile to it, and lowers those above another: `winsorize(0.05, 0.95)`. The
    /// limits are values of the column, by [Interpolation#NEAREST_EVEN]. NaN stays, and counts for neither.
    default T winsorize(double lowerLimit, double upperLimit) {
        return window(
                WindowFunction.WINSORIZE.head().with("lower_limit", lowerLimit).with("upper_limit", upperLimit));
    }

    private T ranked(Compound.Window head, SortOrder order) {
        return pipe(self -> head.of(KeyArguments.of(new SortKey(self, order))));
    }

    private T window(Compound.Window head) {
        return pipe(head::of);
    }
}
