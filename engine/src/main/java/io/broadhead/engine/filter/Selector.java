package io.broadhead.engine.filter;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Vec;

/// One worker's test of one condition.
interface Selector {
    /// Writes the increasing indices of the selected rows that pass, and gives how many there are.
    int select(Batch batch, int[] rows);

    /// Drops the nulls from the first `count` of `rows`, and gives how many are left.
    static int dropNulls(Vec values, int[] rows, int count) {
        byte[] valid = values.validity();
        if (valid == null) {
            return count;
        }
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += valid[row];
        }
        return kept;
    }
}
