package io.broadhead.engine.sort;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.SortOrder;
import io.broadhead.lazy.step.Step;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.List;

/// A column's rows in ascending order, and signed words that order its values.
public final class OrderWords {
    private OrderWords() {}

    /// Whether values with the same word are equal. Otherwise the words only keep their order.
    public static boolean areExact(DataType type) {
        return Layout.of(type).bytes(1) <= Long.BYTES;
    }

    /// The two zeros get one word, and NaN and null the greatest.
    public static void write(Vec values, int count, long[] out) {
        new SortWords(values.type(), SortOrder.ASCENDING).writeLeading(values, count, out);
    }

    /// Every row's word.
    public static long[] of(Column column, MemoryBudget memory) {
        memory.reserve(Long.BYTES * column.length());
        LongBuffer words = LongBuffer.allocate((int) column.length());
        long[] batch = new long[(int) Math.min(column.length(), Batch.MAX_ROWS)];
        column.forEachBatch((values, count) -> {
            write(values, count, batch);
            words.put(batch, 0, count);
        });
        return words.array();
    }

    /// The rows that are not null, stably sorted. NaN comes last.
    public static int[] sortedRows(Column column, Context context) {
        int present = (int) (column.length() - column.nullCount());
        context.memory().reserve((long) Integer.BYTES * present);
        IntBuffer rows = IntBuffer.allocate(present);
        try (MemoryBudget scratch = context.memory().child()) {
            Table numbered = new Table(
                    Schema.of(List.of("key", "row"), List.of(column.type(), DataType.INT64)),
                    List.of(column, Column.rowNumbers(column.length())),
                    column.length());
            Sorter.sort(
                            numbered,
                            List.of(new Step.Ordering("key", SortOrder.ASCENDING)),
                            present,
                            numbered.schema().select(List.of("row")),
                            context.with(scratch))
                    .column("row")
                    .forEachBatch((batch, count) ->
                            Arrays.stream(batch.longs(), 0, count).forEach(row -> rows.put((int) row)));
        }
        return rows.array();
    }
}
