package io.broadhead.engine.aggregate;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.pipeline.Meter;
import io.broadhead.engine.pipeline.Pipeline;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Step;
import java.util.function.UnaryOperator;

/// Runs an aggregation whose groups are numbered already.
public final class NumberedAggregator {
    private NumberedAggregator() {}

    /// Whether it can compute these aggregates, and the workers' states are few enough beside the rows to merge.
    public static boolean suits(AggregatePlan plan, int count, long rows, Context context) {
        return plan.foldsInAnyOrder() && (long) count * (context.threads() - 1) <= rows;
    }

    /// The plan's one key is an i32 column, with a value from 0 up to `count` on every row. The result has the
    /// aggregates alone, in the order of those values.
    public static Table run(Pipeline rows, Schema input, AggregatePlan plan, int count, Context context) {
        int key = input.indexOf(((Term.Column) plan.keys().getFirst()).name());
        Folding folding = new Folding(plan, input, UnaryOperator.identity(), context.simd());
        try (MemoryBudget scratch = context.memory().child()) {
            Groups groups = Shares.fold(
                    rows, plan, folding, count, batch -> batch.column(key).ints(), new Meter(), context.with(scratch));
            return new Table(
                    plan.step()
                            .schema()
                            .select(plan.step().measures().stream()
                                    .map(Step.Measure::name)
                                    .toList()),
                    plan.assemble(count, new Measures(plan, groups, context.memory())::read),
                    count);
        }
    }
}
