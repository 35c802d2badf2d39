package io.broadhead.io.rows;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.ElementCursor;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/// Cuts a table into the parts that a writer encodes at a time.
public final class Slices {
    private static final long MOST_BYTES = 64 << 20;

    private Slices() {}

    /// Parts of `rows` rows, or of fewer where strings or lists are long.
    public static List<Table> of(Table table, int rows) {
        List<Table> parts = new ArrayList<>();
        for (long start = 0; start < table.rows(); start += rows) {
            add(table.slice(start, rows), parts);
        }
        return parts;
    }

    private static void add(Table part, List<Table> parts) {
        if (part.rows() > 1 && part.columns().stream().anyMatch(column -> variableBytes(column) > MOST_BYTES)) {
            add(part.slice(0, part.rows() / 2), parts);
            add(part.slice(part.rows() / 2, part.rows()), parts);
        } else {
            parts.add(part);
        }
    }

    private static long variableBytes(Column column) {
        if (Layout.of(column.type()) == Layout.VIEW && column.codebooks().isEmpty()) {
            return column.chunks().stream()
                    .mapToLong(chunk -> RowSizes.of(column.type(), chunk))
                    .sum();
        }
        long[] total = {0};
        if (Layout.of(column.type()) == Layout.VIEW || Layout.of(column.type()).isNested()) {
            column.forEachBatch((vec, count) -> total[0] += variableBytes(vec, count));
        }
        return total[0];
    }

    private static long variableBytes(Vec vec, int count) {
        return switch (Layout.stored(vec.type())) {
            case DataType _
            when vec.layout() == Layout.VIEW -> {
                long total = 0;
                for (int row = 0; row < count; row++) {
                    total += Vec.length(vec.spanAt(row));
                }
                yield total;
            }
            case DataType.StructOf(Schema fields) ->
                IntStream.range(0, fields.size())
                        .mapToLong(i -> Layout.WIDE.bytes(count) + variableBytes(vec.field(i), count))
                        .sum();
            case DataType.ListOf(DataType element) -> {
                long total = 0;
                ElementCursor cursor = new ElementCursor(element);
                for (cursor.start(vec, null, count); cursor.next(); ) {
                    total += Layout.WIDE.bytes(cursor.size()) + variableBytes(cursor.values(), cursor.size());
                }
                yield total;
            }
            default -> 0;
        };
    }
}
