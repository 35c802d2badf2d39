package io.broadhead.engine.column;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.lazy.step.Schemas;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// Immutable columns of one length. It may have rows and no columns.
public record Table(Schema schema, List<Column> columns, long rows) {
    public Table {
        columns = List.copyOf(columns);
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).length() != rows) {
                throw new InvalidQueryException(
                        "the column " + Quoting.quote(schema.names().get(i)) + " has "
                                + columns.get(i).length() + " rows, and the frame has " + rows);
            }
        }
    }

    /// The rows of each part in turn, sharing their buffers.
    public static Table concat(Schema schema, List<Table> parts) {
        List<Column> columns = new ArrayList<>();
        for (DataType type : schema.dtypes()) {
            int index = columns.size();
            columns.add(new Column(
                    type,
                    parts.stream()
                            .flatMap(part -> part.columns.get(index).chunks().stream())
                            .toList()));
        }
        return new Table(schema, columns, parts.stream().mapToLong(Table::rows).sum());
    }

    public Column column(String name) {
        return columns.get(schema.indexOf(name));
    }

    public Table select(List<String> names) {
        return new Table(schema.select(names), names.stream().map(this::column).toList(), rows);
    }

    public Table plus(String name, Column column) {
        return new Table(
                Schemas.plus(schema, name, column.type()),
                Stream.concat(columns.stream(), Stream.of(column)).toList(),
                rows);
    }

    /// Up to `count` rows from `offset`, sharing this table's buffers.
    public Table slice(long offset, long count) {
        return new Table(
                schema,
                columns.stream().map(column -> column.slice(offset, count)).toList(),
                Math.clamp(rows - offset, 0, count));
    }
}
