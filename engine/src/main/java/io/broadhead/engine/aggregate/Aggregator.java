package io.broadhead.engine.aggregate;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.kernel.Evaluator;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.partition.FirstRows;
import io.broadhead.engine.partition.Stripe;
import io.broadhead.engine.pipeline.Meter;
import io.broadhead.engine.pipeline.Pipeline;
import io.broadhead.engine.pipeline.Sink;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import io.broadhead.engine.sort.Gather;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.Optional;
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

    private Aggregator(Schema input, AggregatePlan plan, Context context) {
        this.plan = plan;
        this.context = context;
        this.scratch = context.memory().child();
        this.keys = new Evaluator(input, plan.keys());
        this.operands = new Evaluator(input, plan.operands());
        this.folding = new Folding(plan, input, UnaryOperator.identity(), context.simd());
    }

    /// Aggregates a pipeline's rows, which have the columns of `input`.
    public static Table run(Pipeline rows, Schema input, AggregatePlan plan, Meter meter, Context context) {
        if (plan.keys().isEmpty()) {
            return Totals.of(rows, input, plan, meter, context);
        }
        return meter.time(() -> distinctKeys(rows, input, plan, context))
                .orElseGet(() -> rows.run(new Aggregator(input, plan, context), meter));
    }

    /// The result where it is only the distinct values of a stored column, and those need no general table.
    private static Optional<Table> distinctKeys(Pipeline rows, Schema input, AggregatePlan plan, Context context) {
        if (!(plan.isDistinct() && plan.keys().getFirst() instanceof Term.Column key)) {
            return Optional.empty();
        }
        return rows.bypass(input, table -> {
            Table keys = new Table(plan.keySchema(), List.of(table.column(key.name())), table.rows());
            return FirstRows.ifSimple(keys, context).map(firsts -> Gather.rows(keys, firsts, context));
        });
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
