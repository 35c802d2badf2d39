package io.broadhead.expr;

import java.util.List;
import java.util.stream.IntStream;

/// Putting numbers into bins. A bin holds its upper edge unless `leftClosed`, and a null or a NaN is in none.
///
/// @param <T> `Expr` or `Series`
public interface BinningOps<T> extends Pipeable<T> {
    /// The name of each value's bin, as a dictionary of strings: `cut(0, 10)` gives `(-inf, 0]`, `(0, 10]` or
    /// `(10, inf]`. The breaks must increase.
    default T cut(double... breaks) {
        return cut(breaks, List.of(), false);
    }

    /// `labels` has one more than there are breaks, or is empty to name the bins by their edges.
    default T cut(double[] breaks, List<String> labels, boolean leftClosed) {
        return binned(WindowFunction.CUT, breaks, labels, leftClosed);
    }

    /// As [#cut(double...)], into this many bins of about equal counts.
    default T qcut(int bins) {
        if (bins < 1) {
            throw new InvalidQueryException("qcut needs 1 or more bins, not " + bins);
        }
        return qcut(IntStream.range(1, bins).mapToDouble(i -> (double) i / bins).toArray(), List.of(), false);
    }

    /// As [#cut(double[], List, boolean)], with the breaks at linear quantiles. A bin between equal breaks is empty.
    default T qcut(double[] quantiles, List<String> labels, boolean leftClosed) {
        return binned(WindowFunction.QCUT, quantiles, labels, leftClosed);
    }

    /// The i64 counts of this many equal bins from the least finite value to the greatest. The first holds both its
    /// edges.
    default T hist(int bins) {
        return hist(bins, false);
    }

    /// With `includeBreakpoint`, each bin is a struct of `breakpoint`, its upper edge, and `count`.
    default T hist(int bins, boolean includeBreakpoint) {
        return pipe(WindowFunction.HIST.head().with("bins", bins).with("include_breakpoint", includeBreakpoint)::of);
    }

    /// The counts between increasing edges. Values outside them are not counted.
    default T hist(double[] edges, boolean includeBreakpoint) {
        return pipe(self -> WindowFunction.HIST
                .head()
                .with("include_breakpoint", includeBreakpoint)
                .of(self, LiteralLists.of(edges)));
    }

    private T binned(WindowFunction function, double[] breaks, List<String> labels, boolean leftClosed) {
        Compound.Window head = function.head().with("left_closed", leftClosed);
        return pipe(self -> labels.isEmpty()
                ? head.of(self, LiteralLists.of(breaks))
                : head.of(self, LiteralLists.of(breaks), LiteralLists.of(labels)));
    }
}
