package io.broadhead.engine.join;

import io.broadhead.engine.column.Bounds;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.column.WordReader;
import io.broadhead.engine.filter.WordTest;
import io.broadhead.engine.kernel.Evaluator;
import io.broadhead.engine.pipeline.Computed;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.source.Samples;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Keys;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// The keys of a join's held rows: their index, and tests that rule out probing keys cheaply.
final class HeldKeys {
    private static final int FEWEST_ROWS_TO_SHARE = 1 << 18;

    private final HeldRows keys;
    private final long probes;
    private final Context context;
    private final List<Optional<WordSet>> sets;
    private final KeyIndex index;

    /// @param probes about how many rows will probe
    HeldKeys(Table rows, List<Term> terms, long probes, Context context) {
        this.keys = new HeldRows(
                Computed.table(rows, terms.stream().map(Keys::canonical).toList(), context), context.memory());
        this.probes = probes;
        this.context = context;
        this.sets = IntStream.range(0, terms.size())
                .mapToObj(k -> WordReader.reads(terms.get(k).type())
                        ? WordSet.of(only(k), bounds(k), probes, context)
                        : Optional.<WordSet>empty())
                .toList();
        this.index = sets.size() == 1 && sets.getFirst().isPresent()
                ? new RankedKeys(sets.getFirst().get(), keys, context)
                : new HashedKeys(keys, context);
    }

    private HeldRows only(int key) {
        return new HeldRows(
                keys.table().select(List.of(keys.table().schema().names().get(key))), context.memory());
    }

    private Bounds bounds(int key) {
        Column column = keys.table().columns().get(key);
        if (column.length() >= FEWEST_ROWS_TO_SHARE) {
            var _ = context.map(column.chunks().size(), column::bounds);
        }
        return Samples.bounds(column);
    }

    KeyIndex index() {
        return index;
    }

    /// A test that every value of one key passes, if there is one that is worth making.
    Optional<WordTest> test(int key) {
        if (sets.get(key).isPresent()) {
            return Optional.of(sets.get(key).get());
        }
        return WordReader.reads(keys.table().schema().dtypes().get(key)) && keys.rows() <= probes / 4
                ? Optional.of(BloomFilter.of(only(key), bounds(key), context))
                : Optional.empty();
    }

    /// Finds the ids of one thread's batches, given the terms of their keys.
    Supplier<Lookup> lookups(Schema probe, List<Term> terms) {
        Evaluator evaluator =
                new Evaluator(probe, terms.stream().map(Keys::canonical).toList());
        return () -> {
            Evaluator.Results values = evaluator.newResults(context.memory());
            KeyIndex.Finder finder = index.newFinder();
            Vec[] vectors = new Vec[terms.size()];
            return (batch, ids) -> {
                values.compute(batch);
                Arrays.setAll(vectors, values::get);
                finder.find(vectors, batch.size(), ids);
            };
        };
    }
}
