package io.broadhead.engine.aggregate;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.kernel.Effect;
import io.broadhead.engine.kernel.Evaluator;
import io.broadhead.engine.kernel.Kernel;
import io.broadhead.engine.kernel.KernelRunner;
import io.broadhead.engine.pipeline.Sink;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import io.broadhead.expr.Schema;
import io.broadhead.expr.scalar.Lane;
import io.broadhead.expr.scalar.Lowering;
import io.broadhead.expr.scalar.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/// Folds a pipeline's rows into groups. One kernel computes every aggregate's operand and updates its state.
public final class Aggregator implements Sink {
    /// A worker hands its groups over when it has this many, so that its table stays near the cache.
    private static final int MOST_WORKER_GROUPS = 1 << 18;

    private static final int STATES = 0;
    private static final int GROUPS = 1;

    private final AggregatePlan plan;
    private final Context context;
    private final Evaluator vectors;
    private final Kernel update;
    private final Partials partials;
    private final Queue<Groups> workers = new ConcurrentLinkedQueue<>();

    public Aggregator(Schema input, AggregatePlan plan, Context context) {
        this.plan = plan;
        this.context = context;
        this.vectors = new Evaluator(
                input,
                Stream.concat(plan.keys().stream(), plan.extremes().stream().map(AggregatePlan.Extreme::term))
                        .toList());
        this.update = new Kernel(
                input,
                plan.accumulators().stream().map(Accumulator::term).distinct().toList(),
                this::updates,
                !plan.keys().isEmpty());
        this.partials = new Partials(plan, context);
    }

    private List<Effect> updates(Lowering lowering) {
        List<Effect> effects = new ArrayList<>();
        for (Accumulator accumulator : plan.accumulators()) {
            Fold fold = accumulator.fold();
            int offset = plan.offset(accumulator);
            Op operand = accumulator.operand(lowering);
            if (operand.kind() instanceof Op.Constant(Object value, boolean parameter)
                    && !parameter
                    && Lane.bits(value) == fold.initial()) {
                continue;
            }
            if (!plan.keys().isEmpty()) {
                effects.add(new Effect.Update(
                        operand,
                        fold.step(),
                        STATES,
                        GROUPS,
                        plan.words(),
                        offset,
                        fold == Fold.SUM ? Fold.COUNT.step() : null));
            } else if (!accumulator.equals(Accumulator.ROWS)) {
                effects.add(new Effect.Reduce(
                        operand,
                        (values, from, to, state) -> fold.reduce(state, offset, values, from, to, context.simd()),
                        STATES));
            }
        }
        return effects;
    }

    @Override
    public Worker newWorker(Job job) {
        return new Folder();
    }

    @Override
    public Table finish() {
        return partials.finish(List.copyOf(workers));
    }

    private final class Folder implements Worker {
        private final Groups groups = new Groups(plan, partials.scratch());
        private final Evaluator.Results values = vectors.newResults(partials.scratch());
        private final KernelRunner runner = update.newRunner(partials.scratch());
        private final Vec[] keys = new Vec[plan.keys().size()];
        private final int extremes = plan.extremes().size();
        private final Object[] targets = new Object[2];
        private final int[] spreadIds = new int[Batch.MAX_ROWS];

        Folder() {
            workers.add(groups);
        }

        @Override
        public boolean accept(Batch batch) {
            int count = batch.size();
            values.compute(batch);
            Arrays.setAll(keys, values::get);
            int[] ids = groups.assign(keys, count, batch::sourceRow);
            for (int i = 0; i < extremes; i++) {
                groups.extremes(i).update(values.get(keys.length + i), ids, count);
            }
            if (keys.length == 0) {
                groups.states()[plan.offset(Accumulator.ROWS)] += count;
            }
            update(batch, ids);
            if (groups.size() >= MOST_WORKER_GROUPS) {
                partials.flush(groups);
            }
            return true;
        }

        /// A few dropped rows are folded into a group that no one reads, which costs less than skipping them.
        private void update(Batch batch, int[] ids) {
            targets[STATES] = groups.states();
            if (keys.length > 0 && batch.unfiltered() instanceof Batch all) {
                int spare = groups.spare();
                batch.spread(ids, spare, spreadIds);
                targets[GROUPS] = spreadIds;
                runner.run(all, targets, row -> spreadIds[row] == spare);
            } else {
                targets[GROUPS] = ids;
                runner.run(batch, targets);
            }
        }
    }
}
