package io.broadhead.engine.sort;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.partition.Stripe;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.DataType;
import io.broadhead.expr.SortOrder;
import java.util.List;

/// The indices of a column's rows in their stable order, or only parted around one position of it.
public final class SortIndices {
    private SortIndices() {}

    /// The i64 indices that sort the values.
    public static Column all(Column values, SortOrder order, Context context) {
        return values.length() <= 1
                ? Column.rowNumbers(values.length())
                : column(rows(values, order, 0, Integer.MAX_VALUE, context));
    }

    /// The i64 indices of the rows that sort before position `n`, then of the row at it, then of the rest. Each side
    /// is in the rows' own order.
    public static Column around(Column values, SortOrder order, int n, Context context) {
        if (n >= values.length()) {
            return Column.rowNumbers(values.length());
        }
        int[] rows = rows(values, order, n, n + 1, context);
        restoreOrder(rows, n);
        return column(rows);
    }

    private static int[] rows(Column values, SortOrder order, int from, int to, Context context) {
        int[] rows = Sorter.identity(values.length(), context);
        Context sized = rows.length < Gather.ROWS_PER_TASK ? context.onOneThread() : context;
        SortColumn key = SortColumn.of(values.type(), order, values.contiguous(sized), sized);
        new Permutation(List.of(key), rows, null, rows.length, sized)
                .sortOnly(new Stripe(0, rows.length), new Stripe(from, to));
        return rows;
    }

    private static Column column(int[] rows) {
        return Column.generate(DataType.INT64, rows.length, (out, start, count) -> {
            for (int i = 0; i < count; i++) {
                out.longs()[i] = rows[(int) start + i];
            }
        });
    }

    private static void restoreOrder(int[] rows, int n) {
        long[] before = new long[Math.ceilDiv(rows.length, Long.SIZE)];
        for (int i = 0; i < n; i++) {
            before[rows[i] >> 6] |= 1L << rows[i];
        }
        int nth = rows[n];
        for (int row = 0, left = 0, right = n + 1; row < rows.length; row++) {
            if (row != nth) {
                int isBefore = (int) (before[row >> 6] >>> row) & 1;
                rows[right + ((left - right) & -isBefore)] = row;
                left += isBefore;
                right += 1 - isBefore;
            }
        }
    }
}
