package io.broadhead.engine.reshape;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.partition.Partitions;
import io.broadhead.engine.partition.Tabulation;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.sort.Gather;
import io.broadhead.expr.DataType;
import io.broadhead.expr.LimitException;
import io.broadhead.lazy.step.Copies;
import java.util.Arrays;
import java.util.List;

/// Runs a [Copies] step.
public final class CopiedRows {
    private final Context context;
    private final MemoryBudget scratch;

    /// The row of each copy, and its number among that row's.
    private int[] rows = {};

    private int[] indices = {};
    private int size;

    private CopiedRows(Context context, MemoryBudget scratch) {
        this.context = context;
        this.scratch = scratch;
    }

    public static Table of(Table table, Copies step, Context context) {
        Table originals =
                table.plus(step.index(), Tabulation.nulls(DataType.INT64, Partitions.rowCount(table), context));
        try (MemoryBudget scratch = context.memory().child()) {
            CopiedRows copies = new CopiedRows(context, scratch);
            copies.list(table.column(step.counts()), step);
            return copies.size == 0
                    ? originals
                    : Table.concat(step.schema(), List.of(originals, copies.rows(table, step)));
        }
    }

    private void list(Column counts, Copies step) {
        int[] first = {0};
        long[] total = {0};
        counts.forEachBatch((batch, count) -> {
            for (int i = 0; i < count; i++) {
                total[0] += Math.clamp(batch.longs()[i], 0, Integer.MAX_VALUE);
            }
        });
        if (counts.length() + total[0] > ColumnBuilder.MOST_CHUNK_ROWS) {
            throw new LimitException("a frame and the rows that its expressions make may be "
                    + ColumnBuilder.MOST_CHUNK_ROWS + " rows in all, which is too few for " + step.label());
        }
        scratch.reserve(2L * Integer.BYTES * total[0]);
        rows = new int[(int) total[0]];
        indices = new int[rows.length];
        counts.forEachBatch((batch, count) -> {
            context.checkCancelled();
            for (int i = 0; i < count; i++) {
                for (int index = 0; index < batch.longs()[i]; index++) {
                    rows[size] = first[0] + i;
                    indices[size++] = index;
                }
            }
            first[0] += count;
        });
    }

    private Table rows(Table table, Copies step) {
        List<String> names = table.schema().names();
        Table copied = Gather.rows(
                table.select(names.stream()
                        .filter(name -> !name.equals(step.origin()))
                        .toList()),
                rows,
                context);
        Column origins = Tabulation.of(
                DataType.INT32, size, (out, _, count) -> Arrays.fill(out.ints(), 0, count, step.number()), context);
        Column numbers = Tabulation.of(
                DataType.INT64,
                size,
                (out, start, count) -> {
                    for (int i = 0; i < count; i++) {
                        out.longs()[i] = indices[(int) start + i];
                    }
                },
                context);
        return copied.plus(step.origin(), origins).select(names).plus(step.index(), numbers);
    }
}
