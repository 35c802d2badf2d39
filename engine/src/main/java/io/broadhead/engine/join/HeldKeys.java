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
import io.broadhead.engine.source.Estimates;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Keys;
import io.broadhead.lazy.step.Output;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The keys of a join's held rows: their index, and tests that rule out probing keys cheaply.
final class HeldKeys {
    private static final int FEWEST_ROWS_TO_SHARE = 1 << 18;

    private final Table keys;
    private final long probes;
    private final Context context;
    private final @Nullable PackedKey packing;
    private final @Nullable WordSet onlySet;
    private final KeyIndex index;

    /// @param probes about how many rows will probe
    HeldKeys(Table rows, List<Term> terms, long probes, Context context) {
        this.keys = Computed.table(rows, canonical(terms), context);
        this.probes = probes;
        this.context = context;
        this.packing = PackedKey.of(
                        keys.schema().dtypes(), k -> bounds(keys.columns().get(k), context))
                .orElse(null);
        Table indexed = packing == null
                ? keys
                : Computed.table(
                        keys,
                        List.of(packing.ofHeld(Output.all(keys.schema()).stream()
                                .map(Output::term)
                                .toList())),
                        context);
        HeldRows held = new HeldRows(indexed, context.memory());
        this.onlySet =
                indexed.columns().size() == 1 ? wordSet(held, probes, context).orElse(null) : null;
        this.index = onlySet != null ? new RankedKeys(onlySet, held, context) : new HashedKeys(held, context);
    }

    private static List<Term> canonical(List<Term> terms) {
        return terms.stream().map(Keys::canonical).toList();
    }

    private static Optional<WordSet> wordSet(HeldRows key, long probes, Context context) {
        Column column = key.table().columns().getFirst();
        return WordReader.reads(column.type())
                ? WordSet.of(key, bounds(column, context), probes, context)
                : Optional.empty();
    }

    private static Bounds bounds(Column column, Context context) {
        if (column.length() >= FEWEST_ROWS_TO_SHARE) {
            var _ = context.map(column.chunks().size(), column::bounds);
        }
        return Estimates.bounds(column);
    }

    KeyIndex index() {
        return index;
    }

    /// A test that every value of one key passes, if there is one that is worth making.
    Optional<WordTest> test(int key) {
        if (onlySet != null && packing == null) {
            return Optional.of(onlySet);
        }
        Column column = keys.columns().get(key);
        if (!WordReader.reads(column.type()) || keys.rows() > probes / 4) {
            return Optional.empty();
        }
        HeldRows values = new HeldRows(keys.select(List.of(keys.schema().names().get(key))), context.memory());
        return wordSet(values, probes, context)
                .<WordTest>map(set -> set)
                .or(() -> Optional.of(BloomFilter.of(values, bounds(column, context), context)));
    }

    /// Finds the ids of one thread's batches, given the terms of their keys.
    Supplier<Lookup> lookups(Schema probe, List<Term> terms) {
        Evaluator evaluator =
                new Evaluator(probe, packing == null ? canonical(terms) : List.of(packing.ofProbing(terms)));
        return () -> {
            Evaluator.Results values = evaluator.newResults(context.memory());
            KeyIndex.Finder finder = index.newFinder();
            Vec[] vectors = new Vec[evaluator.size()];
            return (batch, ids) -> {
                values.compute(batch);
                Arrays.setAll(vectors, values::get);
                finder.find(vectors, batch.size(), ids);
            };
        };
    }
}
