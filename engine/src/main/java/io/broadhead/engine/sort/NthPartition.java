package io.broadhead.engine.sort;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.DataType;
import io.broadhead.expr.SortOrder;
import java.util.List;

/// Parts a column's rows around one position of their stable order, without sorting either side.
public final class NthPartition {
    private NthPartition() {}

    /// The i64 indices of the rows that sort before position `n`, then of the row at it, then of the rest. Each side
    /// is in the rows' own order.
    public static Column indices(Column values, SortOrder order, int n, Context context) {
        int[] rows = Sorter.identity(values.length(), context);
        if (n < rows.length) {
            SortColumn key = SortColumn.of(values.type(), order, values.contiguous(context), context);
            new Permutation(List.of(key), rows, null, rows.length, context).sortOnly(n, n + 1);
            restoreOrder(rows, n);
        }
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
