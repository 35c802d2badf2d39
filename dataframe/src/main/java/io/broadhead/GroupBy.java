package io.broadhead;

import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.lazy.plan.Plan;
import java.util.List;
import java.util.function.BiFunction;

/// Groups that wait for their aggregates.
///
/// @param <F> `LazyFrame` or `DataFrame`
public final class GroupBy<F> {
    private final FrameOps<F> frame;
    private final BiFunction<Plan, List<Plan.Named>, Plan> node;

    /// `node` makes the plan from its input and the aggregates.
    GroupBy(FrameOps<F> frame, BiFunction<Plan, List<Plan.Named>, Plan> node) {
        this.frame = frame;
        this.node = node;
    }

    /// One row for each group: its keys, then these expressions. One that is not reduced gives a list.
    public F agg(Expr... aggregates) {
        return agg(List.of(aggregates));
    }

    public F agg(List<Expr> aggregates) {
        return frame.then(input -> node.apply(input, Plan.Named.of(aggregates)));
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
