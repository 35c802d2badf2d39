package io.broadhead.engine.sort;

import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.Schema;
import io.broadhead.lazy.step.Step;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Sorts a table, stably.
public final class Sorter {

    private Sorter() {}

    /// The first `count` rows in sorted order, with only the columns of `kept`.
    public static Table sort(Table table, List<Step.Ordering> keys, long count, Schema kept, Context context) {
        if (table.rows() > ColumnBuilder.MOST_CHUNK_ROWS) {
            throw new LimitException(
                    "a sort takes at most " + ColumnBuilder.MOST_CHUNK_ROWS + " rows, and got " + table.rows());
        }
        if (table.rows() <= 1) {
            return table.select(kept.names()).slice(0, count);
        }
        Context sized = table.rows() < Gather.ROWS_PER_TASK ? context.onOneThread() : context;
        try (MemoryBudget scratch = context.memory().child()) {
            Schema schema = table.schema();
            List<Chunk> columns =
                    sized.map(schema.size(), i -> table.columns().get(i).contiguous(scratch));
            scratch.reserve(Integer.BYTES * table.rows());
            int[] order = IntStream.range(0, (int) table.rows()).toArray();
            List<Permutation.Key> sortKeys = keys(schema, keys, name -> columns.get(schema.indexOf(name)));
            Permutation.sort(sortKeys, order, new int[] {0, order.length}, null, sized.with(scratch));
            List<Chunk> taken = kept.names().stream()
                    .map(name -> columns.get(schema.indexOf(name)))
                    .toList();
            return Gather.rows(kept, taken, order, (int) Math.min(count, order.length), sized);
        }
    }

    /// Stably sorts each of some ranges of a table's row indices, by one or more keys.
    ///
    /// @param starts where each range starts in `rows`, and then where the last ends
    /// @param ties if not null, it is set at each position whose keys equal those before it in its range
    public static void sortRanges(
            Table table,
            List<Step.Ordering> keys,
            int[] rows,
            int[] starts,
            boolean @Nullable [] ties,
            Context context) {
        if (rows.length <= 1) {
            return;
        }
        Context sized = rows.length < Gather.ROWS_PER_TASK ? context.onOneThread() : context;
        try (MemoryBudget scratch = context.memory().child()) {
            List<Permutation.Key> sortKeys =
                    keys(table.schema(), keys, name -> table.column(name).contiguous(scratch));
            Permutation.sort(sortKeys, rows, starts, ties, sized.with(scratch));
        }
    }

    private static List<Permutation.Key> keys(
            Schema schema, List<Step.Ordering> keys, Function<String, Chunk> columns) {
        return keys.stream()
                .map(key -> new Permutation.Key(
                        new SortWords(schema.dtype(key.column()), key.order()), columns.apply(key.column())))
                .toList();
    }
}
