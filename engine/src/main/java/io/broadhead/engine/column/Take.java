package io.broadhead.engine.column;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.ComputeException;

/// Picks a column's rows by index.
public final class Take {
    private Take() {}

    /// The rows at each of the i64 `indices`, and a null where an index is null.
    public static Column rows(Column values, Column indices) {
        try (MemoryBudget memory = MemoryBudget.byDefault()) {
            Chunk source =
                    (values.length() == 0 ? Column.ofBoxed(values.type(), 1, _ -> null) : values).contiguous(memory);
            int[] rows = new int[(int) Math.min(indices.length(), Batch.MAX_ROWS)];
            Vec picked = new Vec(values.type(), rows.length);
            ColumnBuilder result = new ColumnBuilder(values.type(), memory, indices.length());
            indices.forEachBatch((batch, count) -> {
                for (int i = 0; i < count; i++) {
                    long index = batch.longs()[i];
                    if (!batch.isNull(i) && Long.compareUnsigned(index, values.length()) >= 0) {
                        throw new ComputeException("take got the index " + index + " for " + values.length() + " rows");
                    }
                    rows[i] = (int) index;
                }
                source.load(0, rows, count, picked);
                for (int i = 0; batch.validity() != null && i < count; i++) {
                    if (batch.isNull(i)) {
                        picked.setNull(i);
                    }
                }
                result.append(picked, count);
            });
            return NestedColumns.compacted(result.finish(), memory);
        }
    }
}
