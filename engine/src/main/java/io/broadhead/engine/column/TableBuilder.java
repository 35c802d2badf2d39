package io.broadhead.engine.column;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.Schema;
import java.util.List;
import java.util.function.IntFunction;

/// Builds a table from batches, on one thread.
public final class TableBuilder {
    private final Schema schema;
    private final List<ColumnBuilder> columns;
    private long rows;

    /// `expected` is the likely number of rows, or 0 if that is not known.
    public TableBuilder(Schema schema, MemoryBudget memory, long expected) {
        this.schema = schema;
        this.columns = schema.dtypes().stream()
                .map(type -> new ColumnBuilder(type, memory, expected))
                .toList();
    }

    /// Copies the first `count` rows of each column's vector.
    public void append(IntFunction<Vec> column, int count) {
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).append(column.apply(i), count);
        }
        rows += count;
    }

    public long rows() {
        return rows;
    }

    public Table finish() {
        return new Table(schema, columns.stream().map(ColumnBuilder::finish).toList(), rows);
    }
}
