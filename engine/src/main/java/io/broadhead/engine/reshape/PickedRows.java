package io.broadhead.engine.reshape;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.partition.Partitions;
import io.broadhead.engine.partition.Tabulation;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.sort.Gather;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.lazy.step.Pick;
import io.broadhead.lazy.step.RowIndex;
import java.util.Arrays;

/// Runs a [Pick] or a [RowIndex].
public final class PickedRows {
    private PickedRows() {}

    public static Table of(Table table, Pick step, Context context) {
        try (MemoryBudget scratch = context.memory().child()) {
            return switch (step.positions()) {
                case Pick.FromEnd(long offset, long count) -> {
                    long start = table.rows() + offset;
                    yield table.slice(Math.max(start, 0), Math.max(count + Math.min(start, 0), 0));
                }
                case Pick.Padded _ ->
                    table.rows() > 0
                            ? table
                            : new Table(
                                    table.schema(),
                                    table.schema().dtypes().stream()
                                            .map(type -> Tabulation.nulls(type, 1, context))
                                            .toList(),
                                    1);
                case Pick.Reversed _ -> {
                    int rows = Partitions.rowCount(table);
                    scratch.reserve((long) Integer.BYTES * rows);
                    int[] order = new int[rows];
                    Arrays.setAll(order, row -> rows - 1 - row);
                    yield Gather.rows(table, order, context);
                }
                case Pick.Drawn drawn ->
                    Gather.rows(table, Sampler.draw(drawn, Partitions.rowCount(table), context.with(scratch)), context);
            };
        }
    }

    public static Table numbered(Table table, RowIndex step, Context context) {
        if (table.rows() > 0 && Integers.addOverflows(step.offset(), table.rows() - 1)) {
            throw new ComputeException("the row index " + Quoting.quote(step.name()) + " overflows i64");
        }
        ColumnBuilder numbers = new ColumnBuilder(DataType.INT64, context.memory(), table.rows());
        Vec batch = new Vec(DataType.INT64, (int) Math.min(table.rows(), Batch.MAX_ROWS));
        for (long start = 0; start < table.rows(); start += Batch.MAX_ROWS) {
            context.checkCancelled();
            long first = step.offset() + start;
            Arrays.setAll(batch.longs(), row -> first + row);
            numbers.append(batch, (int) Math.min(Batch.MAX_ROWS, table.rows() - start));
        }
        return table.plus(step.name(), numbers.finish());
    }
}
