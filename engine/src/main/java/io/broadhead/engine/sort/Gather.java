package io.broadhead.engine.sort;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.TableBuilder;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.Schema;
import java.util.List;

/// Picks rows by index, in parallel.
public final class Gather {
    /// The index that gives a null.
    public static final int NULL = -1;

    static final int ROWS_PER_TASK = 1 << 17;

    private Gather() {}

    /// A column's values at each of `rows`.
    public static Column column(Column values, int[] rows, Context context) {
        Table table = new Table(Schema.of(List.of(""), List.of(values.type())), List.of(values), values.length());
        return rows(table, rows, context).columns().getFirst();
    }

    /// A table's rows at each of `rows`. It has a row unless there are no indices.
    public static Table rows(Table table, int[] rows, Context context) {
        if (rows.length == 0) {
            return table.slice(0, 0);
        }
        Context sized = table.rows() < ROWS_PER_TASK ? context.onOneThread() : context;
        try (MemoryBudget scratch = context.memory().child()) {
            List<Chunk> columns =
                    sized.map(table.schema().size(), i -> table.columns().get(i).contiguous(scratch));
            return rows(table.schema(), columns, rows, rows.length, context);
        }
    }

    static Table rows(Schema schema, List<Chunk> columns, int[] rows, int count, Context context) {
        return Table.concat(schema, context.map(Math.ceilDiv(count, ROWS_PER_TASK), task -> {
            int from = task * ROWS_PER_TASK;
            return part(schema, columns, rows, from, Math.min(count, from + ROWS_PER_TASK), context.memory());
        }));
    }

    private static Table part(Schema schema, List<Chunk> columns, int[] rows, int from, int to, MemoryBudget memory) {
        int[] batch = new int[Math.min(to - from, Batch.MAX_ROWS)];
        List<Vec> vectors = schema.dtypes().stream()
                .map(type -> new Vec(type, batch.length))
                .toList();
        TableBuilder result = new TableBuilder(schema, memory, to - from);
        for (int start = from; start < to; start += batch.length) {
            int first = start;
            int count = Math.min(batch.length, to - start);
            boolean nulls = copyIndices(rows, start, count, batch);
            result.append(
                    column -> {
                        Vec picked = columns.get(column).load(0, batch, count, vectors.get(column));
                        for (int i = 0; nulls && i < count; i++) {
                            if (rows[first + i] == NULL) {
                                picked.setNull(i);
                            }
                        }
                        return picked;
                    },
                    count);
        }
        return result.finish();
    }

    /// Puts row 0 in the place of each null, and says whether there were any.
    private static boolean copyIndices(int[] rows, int start, int count, int[] batch) {
        int all = 0;
        for (int i = 0; i < count; i++) {
            all |= rows[start + i];
            batch[i] = Math.max(rows[start + i], 0);
        }
        return all < 0;
    }
}
