package io.broadhead.engine.partition;

import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import java.util.List;
import java.util.Optional;

/// Finds what [GroupIds#firstRows] gives, without a group for each row where it can.
public final class FirstRows {
    private FirstRows() {}

    /// The array is charged to the context's budget.
    public static int[] of(Table table, List<String> keys, Context context) {
        return (keys.size() == 1
                        ? ifSimple(table.columns().size() == 1 ? table : table.select(keys), context)
                        : Optional.<int[]>empty())
                .orElseGet(() -> GroupIds.of(table, keys, context).firstRows());
    }

    /// The same for a table of one key, if it is short, or its values lie so close that a bitmap can hold them.
    public static Optional<int[]> ifSimple(Table key, Context context) {
        if (FewKeys.suits(key)) {
            return Optional.of(FewKeys.firstRows(key));
        }
        if (key.rows() > ColumnBuilder.MOST_CHUNK_ROWS) {
            return Optional.empty();
        }
        Optional<int[]> rows;
        try (MemoryBudget scratch = context.memory().child()) {
            rows = DenseKeys.of(key, context).map(dense -> dense.firstRows(context.with(scratch)));
        }
        rows.ifPresent(found -> context.memory().reserve((long) Integer.BYTES * found.length));
        return rows;
    }
}
