package io.broadhead;

import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.lazy.plan.Plan;
import java.util.List;
import java.util.OptionalInt;

/// Groups that wait for their aggregates. They come out in order of first appearance.
///
/// @param <F> `LazyFrame` or `DataFrame`
public final class GroupBy<F> {
    private final FrameOps<F> frame;
    private final List<Plan.Named> keys;

    GroupBy(FrameOps<F> frame, List<Plan.Named> keys) {
        this.frame = frame;
        this.keys = keys;
    }

    /// One row for each group: its keys, then these aggregates or expressions of them.
    public F agg(Expr... aggregates) {
        return agg(List.of(aggregates));
    }

    public F agg(List<Expr> aggregates) {
        return frame.then(input -> new Plan.GroupBy(input, keys, Plan.Named.of(aggregates), OptionalInt.empty()));
    }

    /// The keys, and each group's number of rows as `len`.
    public F len() {
        return agg(Exprs.len());
    }

    /// The result of [#len].
    public DataFrame collect() {
        F counts = len();
        return counts instanceof LazyFrame lazy ? lazy.collect() : (DataFrame) counts;
    }
}
