package io.broadhead.engine.aggregate.holistic;

import io.broadhead.engine.aggregate.state.GroupColumn;
import io.broadhead.engine.aggregate.state.Ranks;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.partition.FirstRows;
import io.broadhead.expr.DataType;
import java.util.Arrays;
import java.util.List;

/// How many distinct values each group has. Null counts as one, and floats must be canonical.
final class DistinctCounts {
    /// Groups no larger than this on average are settled one by one, and others by hashing.
    private static final int MOST_TO_SORT = 64;

    private static final int MOST_TO_COMPARE = 12;
    private static final String GROUP = "group";

    private DistinctCounts() {}

    static Column of(Members members, String column, MemoryBudget memory) {
        boolean small = Ranks.exist(members.table().schema().dtype(column))
                && members.size() / MOST_TO_SORT <= members.groups();
        return column(small ? byGroup(members, column) : byHashing(members, column), memory);
    }

    static Column column(int[] counts, MemoryBudget memory) {
        return GroupColumn.of(
                DataType.INT64, counts.length, memory, (group, out, row) -> out.longs()[row] = counts[group]);
    }

    private static int[] byGroup(Members members, String column) {
        int[] counts = members.newInts(members.groups());
        if (members.mayBeNull(column)) {
            for (int id : members.where(column, Vec::isNull).ids()) {
                counts[id] = 1;
            }
        }
        Members.Ranked ranked = members.ranked(column);
        for (int group = 0; group < counts.length; group++) {
            counts[group] += distinct(ranked.ranks(), ranked.starts()[group], ranked.starts()[group + 1]);
        }
        return counts;
    }

    private static int distinct(long[] words, int from, int to) {
        boolean sorts = to - from > MOST_TO_COMPARE;
        if (sorts) {
            Arrays.sort(words, from, to);
        }
        int repeats = 0;
        for (int i = from + 1; i < to; i++) {
            for (int earlier = sorts ? i - 1 : from; earlier < i; earlier++) {
                if (words[earlier] == words[i]) {
                    repeats++;
                    break;
                }
            }
        }
        return to - from - repeats;
    }

    private static int[] byHashing(Members members, String column) {
        int[] ids = members.ids();
        Table pairs = members.values(List.of(column));
        if (members.groups() > 1) {
            pairs = pairs.plus(
                    GROUP,
                    GroupColumn.inBatches(
                            DataType.INT32,
                            ids.length,
                            members.context().memory(),
                            (first, count, out) -> System.arraycopy(ids, first, out.ints(), 0, count)));
        }
        int[] counts = members.newInts(members.groups());
        for (int first : FirstRows.of(pairs, pairs.schema().names(), members.context())) {
            counts[ids[first]]++;
        }
        return counts;
    }
}
