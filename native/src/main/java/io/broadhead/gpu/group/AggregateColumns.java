package io.broadhead.gpu.group;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.scalar.Words;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.table.DeviceColumn;
import java.util.Map;

/// A column for each of some aggregates, with a row for each group.
record AggregateColumns(Map<Reduction, DeviceColumn> columns) implements Argument {
    DeviceColumn of(Reduction reduction) {
        return requireNonNull(columns.get(reduction));
    }

    @Override
    public void writeTo(Words words) {
        columns.values().forEach(column -> column.writeTo(words));
    }
}
