package io.broadhead.engine.aggregate;

import io.broadhead.engine.aggregate.state.Ranks;
import io.broadhead.engine.aggregate.state.States;
import io.broadhead.engine.aggregate.state.StoredRun;
import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.partition.Stripe;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.typed.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/// Folds whole 64-bit columns into the one group of a plan without keys, reading them where they lie. It needs no
/// pipeline and no kernel.
final class StoredTotals {
    private static final int STRIPES_PER_THREAD = 3;

    /// What one state does with the rows of its column.
    private interface Use {
        /// `loaded` gives the same rows as a vector, and `first` is the position of the first.
        void add(StoredRun run, Supplier<Vec> loaded, long first);
    }

    private final AggregatePlan plan;
    private final Context context;
    private final Groups groups;
    private final Map<Term, List<Use>> uses = new HashMap<>();

    private StoredTotals(AggregatePlan plan, Context context) {
        this.plan = plan;
        this.context = context;
        this.groups = new Groups(plan, context.memory());
        groups.growTo(1);
        for (Accumulator accumulator : plan.accumulators()) {
            if (!accumulator.equals(Accumulator.ROWS)) {
                uses.computeIfAbsent(accumulator.term(), _ -> new ArrayList<>()).add(use(accumulator));
            }
        }
        for (AggregatePlan.Tracked tracked : plan.tracked().keySet()) {
            uses.computeIfAbsent(tracked.terms().getFirst(), _ -> new ArrayList<>())
                    .add(use(tracked));
        }
    }

    /// The states, which are charged to the context's budget, or nothing unless all can be kept in this way.
    ///
    /// @param source gives, for each of the plan's operands, the term over `table` that has its values
    static Optional<Groups> fold(AggregatePlan plan, Table table, UnaryOperator<Term> source, Context context) {
        if (table.rows() > ColumnBuilder.MOST_CHUNK_ROWS || !suits(plan, term -> isStored(source.apply(term), table))) {
            return Optional.empty();
        }
        List<Stripe> stripes =
                Stripe.cut((int) table.rows(), context.threads() == 1 ? 1 : STRIPES_PER_THREAD * context.threads());
        List<Groups> parts = context.map(stripes.size(), i -> {
            StoredTotals part = new StoredTotals(plan, context);
            part.uses.forEach((term, all) ->
                    part.add(table.column(((Term.Column) source.apply(term)).name()), stripes.get(i), all));
            part.groups.word(plan.offset(Accumulator.ROWS)).array()[0] +=
                    stripes.get(i).size();
            return part.groups;
        });
        parts.subList(1, parts.size()).forEach(parts.getFirst()::merge);
        return Optional.of(parts.getFirst());
    }

    private static boolean suits(AggregatePlan plan, Predicate<Term> isStored) {
        for (Accumulator accumulator : plan.accumulators()) {
            if (accumulator.part() == Accumulator.Part.HIGH
                    || !(accumulator.equals(Accumulator.ROWS) || isStored.test(accumulator.term()))) {
                return false;
            }
        }
        return plan.tracked().keySet().stream()
                .map(AggregatePlan.Tracked::terms)
                .allMatch(terms -> terms.size() == 1 && isStored.test(terms.getFirst()));
    }

    private static boolean isStored(Term term, Table table) {
        return term instanceof Term.Column column
                && Layout.of(column.type()) == Layout.LONG
                && table.column(column.name()).chunks().stream()
                        .allMatch(chunk ->
                                chunk.codebook() == null && chunk.values().isNative());
    }

    private void add(Column column, Stripe stripe, List<Use> all) {
        Vec batch = new Vec(column.type(), 1);
        long position = stripe.from();
        for (Chunk chunk : column.slice(stripe.from(), stripe.size()).chunks()) {
            for (int start = 0; start < chunk.length(); start += Batch.MAX_ROWS) {
                add(chunk, start, batch, position + start, all);
            }
            position += chunk.length();
        }
    }

    private void add(Chunk chunk, int start, Vec batch, long position, List<Use> all) {
        context.checkCancelled();
        StoredRun run = StoredRun.of(chunk, start, Math.min(Batch.MAX_ROWS, chunk.length() - start));
        Supplier<Vec> loaded = () -> {
            batch.ensureCapacity(run.count());
            return chunk.load(start, null, run.count(), batch);
        };
        for (Use use : all) {
            use.add(run, loaded, position);
        }
    }

    private Use use(Accumulator accumulator) {
        Groups.Word word = groups.word(plan.offset(accumulator));
        long[] state = word.array();
        int at = word.first();
        return switch (accumulator.part()) {
            case NULLS -> (run, _, _) -> Folds.count(state, at, run.nulls());
            case LOW -> (run, _, _) -> Fold.addExactly(state, at, run.sum());
            case FLOAT -> (run, _, _) -> Folds.floatSum(state, at, run.sumFloats());
            case GREATEST, LEAST -> {
                Ranks order = new Ranks(accumulator.term().type(), accumulator.part() == Accumulator.Part.GREATEST);
                long[] ranks = new long[Batch.MAX_ROWS];
                yield (run, loaded, _) -> {
                    if (order.mayPrecede(run, ~state[at])) {
                        order.writeNullsLast(loaded.get(), run.count(), ranks);
                        Folds.max(state, at, ~ranks[Ranks.firstOf(ranks, run.count())]);
                    }
                };
            }
            case ROWS, HIGH -> throw new IllegalArgumentException(accumulator.part() + " is not folded in place");
        };
    }

    private Use use(AggregatePlan.Tracked tracked) {
        Tracker tracker = new Tracker(tracked, false);
        States states = groups.states(tracked);
        return (run, loaded, first) -> {
            if (!tracked.statistic().addStored(states, 0, run)) {
                tracker.update(groups, _ -> loaded.get(), Totals.ONE_GROUP, run.count(), row -> first + row);
            }
        };
    }
}
