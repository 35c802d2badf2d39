package io.broadhead.gpu.table;

import io.broadhead.engine.column.Table;
import io.broadhead.expr.Schema;
import io.broadhead.expr.scalar.Words;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.NoRoom;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.lazy.step.Schemas;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/// Columns of one length on a device. It may have rows and no columns.
public record DeviceTable(Schema schema, List<DeviceColumn> columns, Count rows) implements Argument {
    /// The most rows of a table. It keeps 32-bit indices safe.
    public static final int MOST_ROWS = 1 << 30;

    public static DeviceTable of(Work work, Table table) {
        requireFew(table.rows());
        return new DeviceTable(
                table.schema(),
                table.columns().stream()
                        .map(column -> DeviceColumn.of(work, column))
                        .toList(),
                Count.of((int) table.rows()));
    }

    /// Checks that a table can have so many rows.
    ///
    /// @throws NoRoom if they are more than [#MOST_ROWS]
    public static void requireFew(long rows) {
        if (rows > MOST_ROWS) {
            throw new NoRoom("a table has more than " + MOST_ROWS + " rows");
        }
    }

    public DeviceColumn column(String name) {
        return columns.get(schema.indexOf(name));
    }

    /// The columns of these names, in the table's order. Names that it lacks are ignored.
    public DeviceTable keeping(Set<String> names) {
        List<String> kept = schema.names().stream().filter(names::contains).toList();
        return new DeviceTable(
                schema.select(kept), kept.stream().map(this::column).toList(), rows);
    }

    /// These columns, and then those of a table with as many rows and other names.
    public DeviceTable beside(DeviceTable other) {
        return new DeviceTable(
                Schemas.beside(List.of(schema, other.schema)),
                Stream.concat(columns.stream(), other.columns.stream()).toList(),
                rows);
    }

    /// This table with its count [tightened][Work#tighten].
    public DeviceTable tightened(Work work) {
        return new DeviceTable(schema, columns, work.tighten(rows));
    }

    /// This table with its count [settled][Work#settle].
    public DeviceTable settled(Work work) {
        return new DeviceTable(schema, columns, Count.of(work.settle(rows)));
    }

    /// The rows of those numbers. No value moves.
    public DeviceTable pick(Work work, Picks picks) {
        Map<Picks, Picks> combined = new HashMap<>();
        List<DeviceColumn> picked = new ArrayList<>();
        for (DeviceColumn column : columns) {
            Picks stored = column.picks() == null
                    ? picks
                    : combined.computeIfAbsent(column.picks(), earlier -> earlier.then(work, picks));
            picked.add(new DeviceColumn(column.type(), column.storage(), stored));
        }
        return new DeviceTable(schema, picked, picks.count());
    }

    /// As `{ GLOBAL const Column* columns; Count rows; }`.
    @Override
    public void writeTo(Words words) {
        words.array(columns);
        rows.writeTo(words);
    }
}
