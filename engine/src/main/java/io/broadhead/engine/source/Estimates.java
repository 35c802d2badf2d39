package io.broadhead.engine.source;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Bounds;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.column.WordReader;
import io.broadhead.engine.filter.Filter;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.simd.Simd;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Schemas;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// What the planner learns of a table by looking at some of its rows.
public final class Estimates {
    private static final int RUNS = 64;
    private static final int ROWS_PER_RUN = 16;

    private Estimates() {}

    /// Short runs of rows from all over the table.
    private static Table of(Table table) {
        if (table.rows() <= RUNS * ROWS_PER_RUN) {
            return table;
        }
        return Table.concat(
                table.schema(),
                LongStream.range(0, RUNS)
                        .mapToObj(run -> table.slice(table.rows() / RUNS * run, ROWS_PER_RUN))
                        .toList());
    }

    private static Column of(Column column) {
        return of(new Table(Schemas.numbered(List.of(column.type())), List.of(column), column.length()))
                .columns()
                .getFirst();
    }

    static double share(Table table, List<Term> conditions) {
        Table sample = of(table.select(conditions.stream()
                .flatMap(term -> term.columns().stream())
                .distinct()
                .toList()));
        try (MemoryBudget memory = MemoryBudget.byDefault()) {
            UnaryOperator<Batch> filter =
                    new Filter(sample.schema(), conditions, List.of(), Simd.best()).newWorker(memory);
            LongAdder passed = new LongAdder();
            Cursor.forEachBatch(
                    sample, memory, batch -> passed.add(filter.apply(batch).size()));
            return Math.max(0.5, passed.doubleValue()) / (double) Math.max(1, sample.rows());
        }
    }

    /// Words that lie close together are taken to fill their span.
    static double distinct(Column column) {
        double rows = (double) column.length();
        if (WordReader.reads(column.type())) {
            Bounds bounds = bounds(column);
            double span = (double) bounds.greatest() - (double) bounds.least() + 1;
            if (span <= 8 * rows) {
                return Math.min(span, rows * changing(column));
            }
        }
        return Math.min(rows, distinctBySample(column));
    }

    /// Two rows picked at random are equal about once in as many tries as there are values.
    private static double distinctBySample(Column column) {
        int size = (int) Math.min(column.length(), RUNS * ROWS_PER_RUN);
        Map<@Nullable Object, Integer> counts = new HashMap<>();
        SplittableRandom random = new SplittableRandom(0);
        long stride = column.length() / Math.max(1, size);
        long equalPairs = 0;
        for (int i = 0; i < size; i++) {
            equalPairs += counts.merge(valueAt(column, i * stride + random.nextLong(stride)), 1, Integer::sum) - 1;
        }
        return size == column.length()
                ? counts.size()
                : Math.max(counts.size(), size * (size - 1.0) / 2 / (double) equalPairs);
    }

    /// A value that Java cannot hold, such as a distant timestamp, counts as unlike all others.
    private static @Nullable Object valueAt(Column column, long row) {
        try {
            return column.get(row);
        } catch (ComputeException _) {
            return new Object();
        }
    }

    /// The bounds of all a column's words, from those that it keeps of each chunk.
    public static Bounds bounds(Column column) {
        return IntStream.range(0, column.chunks().size())
                .mapToObj(column::bounds)
                .reduce((a, b) -> new Bounds(Math.min(a.least(), b.least()), Math.max(a.greatest(), b.greatest())))
                .orElse(new Bounds(0, 0));
    }

    /// The share of rows whose word differs from the one before, which shows a sorted column's repeats.
    private static double changing(Column column) {
        WordReader reader = new WordReader();
        long[] counts = {1, 1};
        of(column).forEachBatch((values, count) -> {
            long[] words = reader.of(values, count);
            counts[0] += IntStream.range(1, count)
                    .filter(row -> words[row] != words[row - 1])
                    .count();
            counts[1] += count - 1;
        });
        return (double) counts[0] / (double) counts[1];
    }

    /// Whether each value is a word above the one before. Unlike the rest here, this is exact.
    static boolean increases(Column column) {
        if (!WordReader.reads(column.type()) || column.nullCount() > 0) {
            return false;
        }
        WordReader reader = new WordReader();
        Vec values = new Vec(column.type(), Batch.MAX_ROWS);
        long last = Long.MIN_VALUE;
        for (Chunk chunk : column.chunks()) {
            for (int start = 0; start < chunk.length(); start += Batch.MAX_ROWS) {
                int count = Math.min(Batch.MAX_ROWS, chunk.length() - start);
                long[] words = reader.of(chunk.load(start, null, count, values), count);
                for (int row = 0; row < count; last = words[row++]) {
                    if (words[row] <= last) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    /// Whether no value of a sample lies below the one before.
    static boolean seemsAscending(Column column) {
        if (!WordReader.reads(column.type())) {
            return false;
        }
        WordReader reader = new WordReader();
        LongStream.Builder sample = LongStream.builder();
        of(column)
                .forEachBatch((values, count) ->
                        Arrays.stream(reader.of(values, count), 0, count).forEach(sample));
        long[] words = sample.build().toArray();
        return IntStream.range(1, words.length).allMatch(i -> words[i - 1] <= words[i]);
    }
}
