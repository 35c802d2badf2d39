package io.broadhead.engine.sort;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.TableBuilder;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.Schema;
import io.broadhead.lazy.step.Step;
import java.util.List;

/// Sorts a table, stably.
public final class Sorter {
    private static final int ROWS_PER_TASK = 1 << 17;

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
        Context sized = table.rows() < ROWS_PER_TASK ? context.onOneThread() : context;
        try (MemoryBudget scratch = context.memory().child()) {
            Schema schema = table.schema();
            List<Chunk> columns =
                    sized.map(schema.size(), i -> table.columns().get(i).contiguous(scratch));
            List<Permutation.Key> sortKeys = keys.stream()
                    .map(key -> new Permutation.Key(
                            new SortWords(schema.dtype(key.column()), key.order()),
                            columns.get(schema.indexOf(key.column()))))
                    .toList();
            int[] order = Permutation.of(sortKeys, (int) table.rows(), sized.with(scratch));
            List<Chunk> taken = kept.names().stream()
                    .map(name -> columns.get(schema.indexOf(name)))
                    .toList();
            int rows = (int) Math.min(count, order.length);
            return Table.concat(kept, sized.map(Math.ceilDiv(rows, ROWS_PER_TASK), task -> {
                int from = task * ROWS_PER_TASK;
                return take(kept, taken, order, from, Math.min(rows, from + ROWS_PER_TASK), context.memory());
            }));
        }
    }

    private static Table take(Schema schema, List<Chunk> columns, int[] order, int from, int to, MemoryBudget memory) {
        int[] rows = new int[Math.min(to - from, Batch.MAX_ROWS)];
        List<Vec> vectors =
                schema.dtypes().stream().map(type -> new Vec(type, rows.length)).toList();
        TableBuilder result = new TableBuilder(schema, memory, to - from);
        for (int start = from; start < to; start += rows.length) {
            int count = Math.min(rows.length, to - start);
            System.arraycopy(order, start, rows, 0, count);
            result.append(column -> columns.get(column).load(0, rows, count, vectors.get(column)), count);
        }
        return result.finish();
    }
}
