package io.broadhead.engine.aggregate;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.kernel.Effect;
import io.broadhead.engine.kernel.Evaluator;
import io.broadhead.engine.kernel.Kernel;
import io.broadhead.engine.kernel.KernelRunner;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.simd.Simd;
import io.broadhead.expr.Schema;
import io.broadhead.expr.scalar.Lane;
import io.broadhead.expr.scalar.Lowering;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.typed.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.UnaryOperator;

/// Updates groups' states from rows. One kernel computes every accumulator's operand and folds it in.
/// Workers share this.
final class Folding {
    private static final int STATES = 0;
    private static final int NULLS = 1;
    private static final int GROUPS = 2;

    private final AggregatePlan plan;
    private final UnaryOperator<Term> source;
    private final Simd simd;
    private final boolean grouped;
    private final Kernel kernel;
    private final Evaluator inputs;

    /// @param source gives, for each of the plan's operands, the term over `input` that has its values
    Folding(AggregatePlan plan, Schema input, UnaryOperator<Term> source, Simd simd) {
        this.plan = plan;
        this.source = source;
        this.simd = simd;
        this.grouped = !plan.keys().isEmpty();

        this.kernel = new Kernel(
                input,
                plan.accumulators().stream()
                        .map(Accumulator::term)
                        .map(source)
                        .distinct()
                        .toList(),
                this::updates,
                grouped);
        this.inputs = new Evaluator(
                input,
                plan.tracked().keySet().stream()
                        .flatMap(tracked -> tracked.terms().stream())
                        .map(source)
                        .toList());
    }

    private List<Effect> updates(Lowering lowering) {
        List<Effect> effects = new ArrayList<>();
        Slots slots = new Slots(plan);
        for (Accumulator accumulator : plan.accumulators()) {
            Fold fold = accumulator.fold();
            int word = plan.offset(accumulator);
            int offset = slots.of(word);
            int target = slots.countsNulls(word) ? NULLS : STATES;
            Op operand = new Accumulator(accumulator.part(), source.apply(accumulator.term())).operand(lowering);
            if (operand.kind() instanceof Op.Constant(Object value, boolean parameter)
                    && !parameter
                    && Lane.bits(value) == fold.initial()) {
                continue;
            }
            if (grouped) {
                effects.add(new Effect.Update(
                        operand,
                        fold.step(),
                        target,
                        GROUPS,
                        slots.stride(word),
                        offset,
                        fold == Fold.SUM ? Fold.COUNT.step() : null));
            } else if (accumulator.part() == Accumulator.Part.NULLS) {
                effects.add(new Effect.CountFalse(
                        lowering.lower(source.apply(accumulator.term())).valid(), target, offset));
            } else if (!accumulator.equals(Accumulator.ROWS)) {
                effects.add(new Effect.Reduce(
                        operand,
                        (values, from, to, state) -> fold.reduce(state, offset, values, from, to, simd),
                        target));
            }
        }
        return effects;
    }

    Worker newWorker(Groups groups, MemoryBudget memory) {
        return new Worker(groups, memory);
    }

    /// The kernel drops the checks on sums that its own rows cannot overflow. So no rows may be folded into
    /// groups after states have been merged into them.
    final class Worker {
        private final Groups groups;
        private final KernelRunner runner;
        private final Evaluator.Results values;
        private final List<Tracker> trackers;
        private final int rowsWord = plan.offset(Accumulator.ROWS);
        private final Object[] targets = new Object[3];
        private int[] spreadIds = {};

        private Worker(Groups groups, MemoryBudget memory) {
            this.groups = groups;
            this.runner = kernel.newRunner(memory);
            this.values = inputs.newResults(memory);
            this.trackers = plan.tracked().keySet().stream()
                    .map(tracked -> new Tracker(tracked, grouped))
                    .toList();
        }

        /// Adds each row `i` to the group `ids[i]`. For `positions`, see [Statistic#update].
        void update(Batch batch, int[] ids, IntToLongFunction positions) {
            if (!grouped) {
                groups.word(rowsWord).array()[0] += batch.size();
            }

            values.compute(batch);
            int term = 0;
            for (Tracker tracker : trackers) {
                int first = term;
                tracker.update(groups, i -> values.get(first + i), ids, batch.size(), positions);
                term += tracker.terms();
            }
            accumulate(batch, ids);
        }

        /// A few dropped rows are folded into a group that no one reads, which costs less than skipping them.
        private void accumulate(Batch batch, int[] ids) {
            targets[STATES] = groups.words();
            targets[NULLS] = groups.nulls();
            if (grouped && batch.unfiltered() instanceof Batch all) {
                int spare = groups.spare();
                spreadIds = spreadIds.length == 0 ? new int[Batch.MAX_ROWS] : spreadIds;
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
