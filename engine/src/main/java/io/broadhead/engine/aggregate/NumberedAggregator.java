package io.broadhead.engine.aggregate;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.partition.RowReader;
import io.broadhead.engine.pipeline.Sink;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Step;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.UnaryOperator;

/// Folds rows into groups that are numbered already, so that nothing is hashed. Each worker has a state for
/// every group.
public final class NumberedAggregator implements Sink {
    private final AggregatePlan plan;
    private final int count;
    private final int idColumn;
    private final Context context;
    private final MemoryBudget scratch;
    private final Folding folding;
    private final Queue<Groups> shares = new ConcurrentLinkedQueue<>();

    /// The plan's one key is an i32 column, with a value from 0 up to `count` on every row. The result has the
    /// aggregates alone, in the order of those values.
    public NumberedAggregator(Schema input, AggregatePlan plan, int count, Context context) {
        this.plan = plan;
        this.count = count;
        this.context = context;
        this.idColumn = input.indexOf(((Term.Column) plan.keys().getFirst()).name());
        this.scratch = context.memory().child();
        this.folding = new Folding(plan, input, UnaryOperator.identity(), context.simd());
    }

    /// Whether it can compute these aggregates, and the workers' states are few enough beside the rows to merge.
    public static boolean suits(AggregatePlan plan, int count, long rows, Context context) {
        return !plan.hasHolistic()
                && (long) count * (context.threads() - 1) <= rows
                && plan.step().measures().stream()
                        .allMatch(measure -> plan.parts(measure.reduction()).size() == 1);
    }

    @Override
    public Worker newWorker(Job job) {
        Groups groups = new Groups(plan, scratch);
        groups.growTo(count);
        shares.add(groups);
        Folding.Worker folder = folding.newWorker(groups, scratch);
        return new Worker() {
            private long position;

            @Override
            public void startMorsel(int morsel) {
                position = (long) morsel << Integer.SIZE;
            }

            @Override
            public boolean accept(Batch batch) {
                long first = position;
                folder.update(batch, batch.column(idColumn).ints(), row -> first + row);
                position += batch.size();
                return true;
            }
        };
    }

    @Override
    public Table finish() {
        try (scratch) {
            Groups all = shares.remove();
            while (!shares.isEmpty()) {
                merge(shares.remove(), all);
            }
            Measures measures = new Measures(plan, all, context.memory());
            List<Step.Measure> wanted = plan.step().measures();
            return new Table(
                    plan.step()
                            .schema()
                            .select(wanted.stream().map(Step.Measure::name).toList()),
                    wanted.stream()
                            .map(measure -> measures.read(
                                    plan.parts(measure.reduction()).getFirst()))
                            .toList(),
                    count);
        }
    }

    private void merge(Groups share, Groups all) {
        try (MemoryBudget memory = scratch.child()) {
            RowReader states = new RowReader(share.write(memory));
            int[] ids = new int[Math.min(count, Batch.MAX_ROWS)];
            for (int group = 0; group < count; ) {
                context.checkCancelled();
                Batch batch = states.next(group, count);
                for (int i = 0; i < batch.size(); i++) {
                    ids[i] = group++;
                }
                all.merge(batch, ids);
            }
        }
    }
}
