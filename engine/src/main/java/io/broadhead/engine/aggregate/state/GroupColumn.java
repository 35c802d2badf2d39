package io.broadhead.engine.aggregate.state;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;

/// Builds a column with a row for each group.
public final class GroupColumn {
    /// Sets a row of `out`, which is marked valid, for one group.
    public interface Cell {
        void set(int group, Vec out, int row);
    }

    /// Sets the first `count` rows of `out`, which are marked valid, for the groups from `first` on.
    public interface Cells {
        void set(int first, int count, Vec out);
    }

    private GroupColumn() {}

    public static Column of(DataType type, int groups, MemoryBudget memory, Cell cell) {
        return inBatches(type, groups, memory, (first, count, out) -> {
            for (int row = 0; row < count; row++) {
                cell.set(first + row, out, row);
            }
        });
    }

    public static Column inBatches(DataType type, int groups, MemoryBudget memory, Cells cells) {
        Vec out = new Vec(type, Math.min(groups, Batch.MAX_ROWS));
        ColumnBuilder column = new ColumnBuilder(type, memory, groups);
        for (int first = 0; first < groups; first += Batch.MAX_ROWS) {
            int count = Math.min(Batch.MAX_ROWS, groups - first);
            out.clearText();
            out.noNulls();
            cells.set(first, count, out);
            column.append(out, count);
        }
        return column.finish();
    }
}
