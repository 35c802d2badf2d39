package io.broadhead.engine.aggregate;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.kernel.Evaluator;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.partition.Stripe;
import io.broadhead.engine.pipeline.Sink;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import io.broadhead.expr.Schema;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.UnaryOperator;

/// Folds a pipeline's rows into groups.
///
/// Each worker first reduces its own rows as far as that pays, and hands over [Piece]s, which [Partials]
/// joins.
public final class Aggregator implements Sink {
    private final AggregatePlan plan;
    private final Context context;
    private final MemoryBudget scratch;
    private final Evaluator keys;
    private final Evaluator operands;
    private final Folding folding;
    private final Queue<Reducer> workers = new ConcurrentLinkedQueue<>();

    public Aggregator(Schema input, AggregatePlan plan, Context context) {
        this.plan = plan;
        this.context = context;
        this.scratch = context.memory().child();
        this.keys = new Evaluator(input, plan.keys());
        this.operands = new Evaluator(input, plan.operands());
        this.folding = new Folding(plan, input, UnaryOperator.identity(), context.simd());
    }

    @Override
    public Worker newWorker(Job job) {
        Reducer worker = new Reducer(plan, keys, operands, folding, scratch);
        workers.add(worker);
        return worker;
    }

    @Override
    public Table finish() {
        try (scratch) {
            List<Reducer> all = List.copyOf(workers);
            workers.clear();
            Context sized = all.stream().mapToLong(Reducer::groups).sum() < Stripe.fewestRows()
                    ? context.onOneThread()
                    : context;
            List<Piece> pieces = sized.map(all.size(), i -> all.get(i).finish()).stream()
                    .flatMap(List::stream)
                    .toList();
            return Partials.join(plan, pieces, context);
        }
    }
}
