package io.broadhead.engine.aggregate;

import io.broadhead.engine.aggregate.state.ExtremeIndex;
import io.broadhead.engine.aggregate.state.Ranks;
import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.StoredWords;
import io.broadhead.engine.simd.Simd;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/// Folds bare 64-bit columns into the one group of a plan without keys, reading them where they lie.
///
/// It only makes sure that the extremes stand, and leaves a batch that may hold a new one to the kernel.
final class StoredFolds {
    /// What one state does with its column's values.
    private interface Use {
        default boolean declines(Groups groups, StoredWords values, int count) {
            return false;
        }

        void add(Groups groups, StoredWords values, int count);
    }

    /// An extreme among the accumulators, which rows that it does not decline leave as it is.
    private record Standing(int word, Ranks ranks, Simd simd) implements Use {
        @Override
        public boolean declines(Groups groups, StoredWords values, int count) {
            return ranks.mayPrecede(values, count, ~groups.word(word).of(0), simd);
        }

        @Override
        public void add(Groups groups, StoredWords values, int count) {}
    }

    private record Indexing(AggregatePlan.Tracked tracked, ExtremeIndex index, Simd simd) implements Use {
        @Override
        public boolean declines(Groups groups, StoredWords values, int count) {
            return index.mayChange(groups.states(tracked), values, count, simd);
        }

        @Override
        public void add(Groups groups, StoredWords values, int count) {
            index.passOver(groups.states(tracked), count);
        }
    }

    private final int[] columns;
    private final Use[][] uses;

    private StoredFolds(Schema input, Map<Term, List<Use>> byTerm) {
        this.columns = byTerm.keySet().stream()
                .mapToInt(term -> input.indexOf(((Term.Column) term).name()))
                .toArray();
        this.uses =
                byTerm.values().stream().map(some -> some.toArray(Use[]::new)).toArray(Use[][]::new);
    }

    /// Nothing unless every state of the plan can be kept in this way. For `source`, see [Folding].
    static Optional<StoredFolds> of(AggregatePlan plan, Schema input, UnaryOperator<Term> source, Simd simd) {
        if (!plan.keys().isEmpty()) {
            return Optional.empty();
        }
        Map<Term, List<Use>> uses = new LinkedHashMap<>();
        for (Accumulator accumulator : plan.accumulators()) {
            if (accumulator.part() == Accumulator.Part.HIGH) {
                return Optional.empty();
            }
            if (!accumulator.equals(Accumulator.ROWS)) {
                uses.computeIfAbsent(source.apply(accumulator.term()), _ -> new ArrayList<>())
                        .add(use(accumulator, plan.offset(accumulator), simd));
            }
        }
        for (AggregatePlan.Tracked tracked : plan.tracked().keySet()) {
            if (!(tracked.statistic() instanceof ExtremeIndex index) || tracked.filter() != null) {
                return Optional.empty();
            }
            uses.computeIfAbsent(source.apply(index.term()), _ -> new ArrayList<>())
                    .add(new Indexing(tracked, index, simd));
        }
        return uses.keySet().stream()
                        .allMatch(term -> term instanceof Term.Column && Layout.of(term.type()) == Layout.LONG)
                ? Optional.of(new StoredFolds(input, uses))
                : Optional.empty();
    }

    /// A null holds zero, so sums need not know of it.
    private static Use use(Accumulator accumulator, int word, Simd simd) {
        return switch (accumulator.part()) {
            case NULLS ->
                (groups, values, count) -> {
                    Groups.Word nulls = groups.word(word);
                    Folds.count(
                            nulls.array(),
                            nulls.first(),
                            values.validity() instanceof byte[] valid ? count - Bitmaps.count(valid, count) : 0);
                };
            case LOW ->
                (groups, values, count) -> Fold.addExactly(
                        groups.words(), groups.word(word).first(), simd.sumStored(values.words(), count));
            case FLOAT ->
                (groups, values, count) -> Folds.floatSum(
                        groups.words(), groups.word(word).first(), simd.sumStoredFloats(values.words(), count));
            case GREATEST, LEAST ->
                new Standing(
                        word,
                        new Ranks(accumulator.term().type(), accumulator.part() == Accumulator.Part.GREATEST),
                        simd);
            case ROWS, HIGH -> throw new IllegalArgumentException(accumulator.part() + " is not folded in place");
        };
    }

    /// Updates every state but the count of rows, or else changes nothing and says false.
    boolean add(Batch batch, Groups groups) {
        StoredWords[] stored = new StoredWords[columns.length];
        for (int i = 0; i < columns.length; i++) {
            if (!(batch.inPlace(columns[i]) instanceof StoredWords values)) {
                return false;
            }
            for (Use use : uses[i]) {
                if (use.declines(groups, values, batch.size())) {
                    return false;
                }
            }
            stored[i] = values;
        }
        for (int i = 0; i < columns.length; i++) {
            for (Use use : uses[i]) {
                use.add(groups, stored[i], batch.size());
            }
        }
        return true;
    }
}
