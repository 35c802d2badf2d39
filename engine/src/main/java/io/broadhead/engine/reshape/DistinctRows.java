package io.broadhead.engine.reshape;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.partition.FirstRows;
import io.broadhead.engine.partition.GroupIds;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.sort.Gather;
import io.broadhead.expr.Keep;
import io.broadhead.lazy.step.Distinct;
import java.util.Arrays;
import java.util.BitSet;

/// Runs a [Distinct].
public final class DistinctRows {
    private static final int DROPPED = -1;

    private DistinctRows() {}

    public static Table of(Table table, Distinct step, Context context) {
        try (MemoryBudget scratch = context.memory().child()) {
            Context working = context.with(scratch);
            int[] rows = step.keep() == Keep.FIRST
                    ? FirstRows.of(table, step.keys(), working)
                    : kept(GroupIds.of(table, step.keys(), working), step.keep(), working);
            return rows.length == table.rows() ? table : Gather.rows(table, rows, context);
        }
    }

    private static int[] kept(GroupIds groups, Keep keep, Context context) {
        if (groups.count() == groups.ids().length) {
            return groups.firstRows();
        }
        context.memory().reserve(2L * Integer.BYTES * groups.count() + groups.ids().length / Byte.SIZE);
        int[] last = lastRows(groups);
        context.checkCancelled();
        int[] first = groups.firstRows();
        BitSet rows = new BitSet(groups.ids().length);
        for (int group = 0; group < last.length; group++) {
            if (keep == Keep.LAST || last[group] == first[group]) {
                rows.set(last[group]);
            }
        }
        return rows.stream().toArray();
    }

    /// Reads from the end, and stops once it has met every group.
    private static int[] lastRows(GroupIds groups) {
        int[] ids = groups.ids();
        int[] last = new int[groups.count()];
        Arrays.fill(last, DROPPED);
        for (int row = ids.length - 1, missing = last.length; missing > 0; row--) {
            if (last[ids[row]] == DROPPED) {
                last[ids[row]] = row;
                missing--;
            }
        }
        return last;
    }
}
