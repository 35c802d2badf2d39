package io.broadhead.engine.aggregate.holistic;

import io.broadhead.engine.aggregate.state.GroupColumn;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.partition.Partitions;
import io.broadhead.expr.DataType;
import io.broadhead.lazy.step.Step;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/// For each group, the index among its rows of the first that holds its least or greatest value, where the rows
/// have an order of their own or the values no ranks.
final class ExtremeIndices {
    private static final int NONE = -1;

    private ExtremeIndices() {}

    static Column of(Members members, String column, List<Step.Ordering> order, boolean greatest, MemoryBudget memory) {
        int[] indices = members.newInts(members.groups());
        Arrays.fill(indices, NONE);
        sort(members, column, order, greatest, indices);
        return GroupColumn.of(DataType.INT64, indices.length, memory, (group, out, row) -> {
            out.longs()[row] = indices[group];
            if (indices[group] == NONE) {
                out.setNull(row);
            }
        });
    }

    private static void sort(
            Members members, String column, List<Step.Ordering> order, boolean greatest, int[] indices) {
        Table table =
                members.values(Stream.concat(Stream.of(column), order.stream().map(Step.Ordering::column))
                        .toList());
        Partitions inOrder = members.partitions().sortedBy(table, order, members.context());
        int[] byValue = inOrder.sortedBy(table, Sequences.byValue(members, column, greatest), members.context())
                .rows();
        int[] starts = inOrder.starts();
        int[] ids = members.ids();
        members.forEachBatch(column, (values, at, count) -> {
            for (int i = 0; i < count; i++) {
                int group = ids[at + i];
                if (byValue[starts[group]] == at + i && !values.isNull(i)) {
                    int position = starts[group];
                    while (inOrder.rows()[position] != at + i) {
                        position++;
                    }
                    indices[group] = position - starts[group];
                }
            }
        });
    }
}
