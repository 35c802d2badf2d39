package io.broadhead.io.rows;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import java.util.ArrayList;
import java.util.List;

/// Cuts a table into the parts that a writer encodes at a time.
public final class Slices {
    private static final long MOST_TEXT_BYTES = 64 << 20;

    private Slices() {}

    /// Parts of `rows` rows, or of fewer where strings are long.
    public static List<Table> of(Table table, int rows) {
        List<Table> parts = new ArrayList<>();
        for (long start = 0; start < table.rows(); start += rows) {
            add(table.slice(start, rows), parts);
        }
        return parts;
    }

    private static void add(Table part, List<Table> parts) {
        if (part.rows() > 1 && part.columns().stream().anyMatch(column -> textBytes(column) > MOST_TEXT_BYTES)) {
            add(part.slice(0, part.rows() / 2), parts);
            add(part.slice(part.rows() / 2, part.rows()), parts);
        } else {
            parts.add(part);
        }
    }

    private static long textBytes(Column column) {
        long[] total = {0};
        if (column.type().decoded() instanceof DataType.Text) {
            column.forEachBatch((vec, count) -> {
                for (int i = 0; i < count; i++) {
                    total[0] += Vec.length(vec.spanAt(i));
                }
            });
        }
        return total[0];
    }
}
