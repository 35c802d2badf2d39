package io.broadhead.engine.aggregate.holistic;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.NestedColumns;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.sort.Gather;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.lazy.step.Step;
import java.util.Arrays;
import java.util.List;

/// For each group, a struct whose fields hold the values that their keys name.
final class WideRows {
    private WideRows() {}

    /// @param columns the values; their keys as text; and each key's field as an i32, which is null if it has none
    static Column of(
            Members members, List<String> columns, List<Step.Ordering> order, Reduction reduction, Context context) {
        Schema fields = ((DataType.StructOf) reduction.type()).fields();
        if (reduction.options().flag("raise_unexpected")) {
            Members strays = members.where(columns.getLast(), Vec::isNull);
            if (strays.size() > 0) {
                Object key = members.table().column(columns.get(1)).get(strays.rows()[0]);
                throw new ComputeException("pivot_wider got the key "
                        + (key instanceof String text ? Quoting.quote(text) : key) + ", which is not among "
                        + fields.names().stream().map(Quoting::quote).toList());
            }
        }
        Members placed = members.notNull(columns.getFirst()).notNull(columns.getLast());
        Column values = placed.values(List.of(columns.getFirst())).columns().getFirst();
        List<Column> cells =
                pick(
                                placed,
                                columns.getLast(),
                                order,
                                fields,
                                reduction.options().flag("keep_first"))
                        .stream()
                        .map(rows -> Sequences.take(values, rows, context))
                        .toList();
        return NestedColumns.structs(new Table(fields, cells, members.groups()));
    }

    /// For each field, the member that fills it in each group.
    private static List<int[]> pick(
            Members members, String column, List<Step.Ordering> order, Schema fields, boolean keepsFirst) {
        int[] fieldOf = members.newInts(members.size());
        members.forEachBatch(column, (batch, at, count) -> System.arraycopy(batch.ints(), 0, fieldOf, at, count));
        List<int[]> picks = fields.names().stream()
                .map(_ -> members.newInts(members.groups()))
                .toList();
        picks.forEach(rows -> Arrays.fill(rows, Gather.NULL));
        for (int member : new Sequences(members, column, order).rows()) {
            int[] rows = picks.get(fieldOf[member]);
            int group = members.ids()[member];
            if (rows[group] == Gather.NULL) {
                rows[group] = member;
            } else if (!keepsFirst) {
                throw new ComputeException("pivot_wider got more than one value for the key "
                        + Quoting.quote(fields.names().get(fieldOf[member])) + "; set keep_first to take the first");
            }
        }
        return picks;
    }
}
