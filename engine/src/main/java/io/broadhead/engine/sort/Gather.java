package io.broadhead.engine.sort;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.partition.Tabulation;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.Schema;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// Picks rows by index, in parallel.
public final class Gather {
    /// The index that gives a null.
    public static final int NULL = -1;

    static final int ROWS_PER_TASK = 1 << 17;

    /// Sorting an index on one thread costs about what copying so many rows does on all.
    private static final int ROWS_PER_SORTED_INDEX = 256;

    /// Makes some of the rows of one column of the result.
    interface Part {
        Column rows(int from, int to, MemoryBudget memory);
    }

    private Gather() {}

    /// A column's values at each of `rows`.
    public static Column column(Column values, int[] rows, Context context) {
        Table table = new Table(Schema.of(List.of(""), List.of(values.type())), List.of(values), values.length());
        return rows(table, rows, context).columns().getFirst();
    }

    /// The same for a column that may be empty, and whose chunks are not joined for the sake of a few of its rows.
    public static Column sparingly(Column values, int[] rows, Context context) {
        if (values.length() == 0) {
            return Tabulation.nulls(values.type(), rows.length, context);
        }
        if (rows.length == 0 || rows.length > values.length() / ROWS_PER_SORTED_INDEX || ascend(rows)) {
            return column(values, rows, context);
        }
        int[] ascending =
                Arrays.stream(rows).map(row -> Math.max(row, 0)).sorted().toArray();
        int[] order = Arrays.stream(rows)
                .map(row -> row == NULL ? NULL : Arrays.binarySearch(ascending, row))
                .toArray();
        return column(column(values, ascending, context), order, context);
    }

    /// A table's rows at each of `rows`. It has a row unless there are no indices.
    public static Table rows(Table table, int[] rows, Context context) {
        if (rows.length == 0) {
            return table.slice(0, 0);
        }
        if (ascend(rows)) {
            return table(
                    table.schema(),
                    table.columns().stream()
                            .map(column -> copying(column, rows))
                            .toList(),
                    rows.length,
                    context);
        }
        try (MemoryBudget scratch = context.memory().child()) {
            Route route = new Route(rows, rows.length, context, scratch);
            List<Part> parts = table.columns().stream()
                    .map(column -> route.part(column.type(), column.contiguous(context.with(scratch))))
                    .toList();
            return table(table.schema(), parts, rows.length, context);
        }
    }

    private static boolean ascend(int[] rows) {
        int at = 1;
        while (at < rows.length && rows[at - 1] <= rows[at]) {
            at++;
        }
        return at == rows.length && rows[0] != NULL;
    }

    static Table table(Schema schema, List<Part> parts, int count, Context context) {
        int tasks = Math.ceilDiv(count, ROWS_PER_TASK);
        Context sized = (long) count * parts.size() < ROWS_PER_TASK ? context.onOneThread() : context;
        List<Column> pieces = sized.map(parts.size() * tasks, task -> {
            int from = task % tasks * ROWS_PER_TASK;
            return parts.get(task / tasks).rows(from, Math.min(count, from + ROWS_PER_TASK), context.memory());
        });
        List<Column> columns = IntStream.range(0, parts.size())
                .mapToObj(i -> new Column(
                        schema.dtypes().get(i),
                        pieces.subList(i * tasks, (i + 1) * tasks).stream()
                                .flatMap(piece -> piece.chunks().stream())
                                .toList()))
                .toList();
        return new Table(schema, columns, count);
    }

    /// The rows must ascend, unless the column is one chunk.
    static Part copying(Column values, int[] rows) {
        return (from, to, memory) -> {
            int[] batch = new int[Math.min(to - from, Batch.MAX_ROWS)];
            Vec picked = new Vec(values.type(), batch.length);
            ColumnBuilder result = new ColumnBuilder(values.type(), memory, to - from);
            for (int start = from, count; start < to; start += count) {
                int chunk = values.chunkOf(Math.max(rows[start], 0));
                count = Math.min(batch.length, to - start);
                while (rows[start + count - 1] >= values.start(chunk + 1)) {
                    count--;
                }
                boolean nulls = copyIndices(rows, start, count, (int) values.start(chunk), batch);
                values.chunks().get(chunk).load(0, batch, count, picked);
                for (int i = 0; nulls && i < count; i++) {
                    if (rows[start + i] == NULL) {
                        picked.setNull(i);
                    }
                }
                result.append(picked, count);
            }
            return result.finish();
        };
    }

    /// Puts the chunk's first row in the place of each null, and says whether there were any.
    private static boolean copyIndices(int[] rows, int start, int count, int first, int[] batch) {
        int all = 0;
        for (int i = 0; i < count; i++) {
            all |= rows[start + i];
            batch[i] = Math.max(rows[start + i] - first, 0);
        }
        return all < 0;
    }
}
