package io.broadhead.engine.aggregate.holistic;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.NestedColumns;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.partition.Partitions;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.sort.Gather;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.FloatOrder;
import io.broadhead.expr.SortOrder;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.lazy.step.Step;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/// Each group's values of one column, in some order.
final class Sequences {
    private final Members members;
    private final Column values;
    private final int[] rows;
    private final int[] starts;

    Sequences(Members members, String column, List<Step.Ordering> order) {
        Table table =
                members.values(Stream.concat(Stream.of(column), order.stream().map(Step.Ordering::column))
                        .toList());
        Partitions sorted = members.partitions().sortedBy(table, order, members.context());
        this.members = members;
        this.values = table.column(column);
        this.rows = sorted.rows();
        this.starts = sorted.starts();
    }

    /// The order of [Ranks], with nulls last, for a column of any type.
    static List<Step.Ordering> byValue(Members members, String column, boolean descending) {
        Step.Ordering plain = new Step.Ordering(column, new SortOrder(descending, false, FloatOrder.IEEE));
        return members.table().schema().dtype(column).decoded() instanceof DataType.Floating
                ? List.of(plain, new Step.Ordering(column, new SortOrder(descending, false, FloatOrder.TOTAL)))
                : List.of(plain);
    }

    /// The members, by group and then in order.
    int[] rows() {
        return rows;
    }

    /// Each group's only value.
    Column only(Reduction item, Context context) {
        for (int group = 0; group < members.groups(); group++) {
            int count = starts[group + 1] - starts[group];
            if (count > 1 || (count == 0 && !item.options().flag("allow_empty"))) {
                throw new ComputeException("item takes a single value, but got " + count);
            }
        }
        return at(_ -> 0, context);
    }

    /// Each group's value at the index that follows from how many it has, or null if it has none.
    Column at(IntUnaryOperator index, Context context) {
        int[] picked = members.newInts(members.groups());
        Arrays.setAll(
                picked,
                group -> starts[group] == starts[group + 1]
                        ? Gather.NULL
                        : rows[starts[group] + index.applyAsInt(starts[group + 1] - starts[group])]);
        return take(values, picked, context);
    }

    /// A list of each group's first values.
    Column heads(long most, Context context) {
        int[] offsets = members.newInts(starts.length);
        for (int group = 0; group < members.groups(); group++) {
            offsets[group + 1] = offsets[group] + (int) Math.min(most, starts[group + 1] - starts[group]);
        }
        int[] picked = rows;
        if (offsets[members.groups()] < rows.length) {
            picked = members.newInts(offsets[members.groups()]);
            for (int group = 0; group < members.groups(); group++) {
                System.arraycopy(rows, starts[group], picked, offsets[group], offsets[group + 1] - offsets[group]);
            }
        }
        return NestedColumns.lists(take(values, picked, context), offsets, members.groups(), context.memory());
    }

    /// The values at `rows` , with a null for [Gather#NULL].
    static Column take(Column values, int[] rows, Context context) {
        return values.length() == 0
                ? Column.ofBoxed(values.type(), rows.length, _ -> null)
                : Gather.column(values, rows, context);
    }
}
