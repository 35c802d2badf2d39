package io.broadhead.engine.aggregate.holistic;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.NestedColumns;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.partition.GroupIds;
import io.broadhead.engine.partition.Partitions;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.sort.Gather;
import io.broadhead.engine.sort.Sorter;
import io.broadhead.expr.SortOrder;
import io.broadhead.lazy.step.Step;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// Each group's values in ascending order, as runs of equal ones. None is null.
final class ValueRuns {
    private final Members members;
    private final Column values;
    private final int[] rows;
    private final int[] starts;

    /// Whether each position continues a run.
    private final boolean[] repeats;

    ValueRuns(Members members, String column) {
        Table table = members.values(List.of(column));
        Partitions partitions = members.partitions();
        members.context().memory().reserve(members.size());
        this.members = members;
        this.values = table.column(column);
        this.rows = partitions.rows();
        this.starts = partitions.starts();
        this.repeats = new boolean[rows.length];
        Sorter.sortRanges(
                table,
                List.of(new Step.Ordering(column, SortOrder.ASCENDING)),
                rows,
                starts,
                repeats,
                members.context());
    }

    /// The first row of each of the values of a table's one column that are the most frequent, apart from null.
    static int[] mostFrequent(Table values, Context context) {
        GroupIds groups = GroupIds.of(values, values.schema().names(), context);
        context.memory().reserve(2L * Integer.BYTES * groups.count());
        int[] counts = new int[groups.count()];
        for (int id : groups.ids()) {
            counts[id]++;
        }
        int[] firsts = groups.firstRows();
        for (int row : Members.ofOneGroup(values, firsts, context)
                .where(values.schema().names().getFirst(), Vec::isNull)
                .rows()) {
            counts[groups.ids()[row]] = 0;
        }
        int most = Arrays.stream(counts).max().orElse(0);
        return IntStream.range(0, counts.length)
                .filter(group -> counts[group] == most)
                .map(group -> firsts[group])
                .toArray();
    }

    /// For each group, a list of the value of each run.
    Column distinct(Context context) {
        int[] offsets = members.newInts(starts.length);
        int[] picked = members.newInts(rows.length);
        int count = 0;
        for (int group = 0; group < members.groups(); group++) {
            for (int at = starts[group]; at < starts[group + 1]; at++) {
                if (!repeats[at]) {
                    picked[count++] = rows[at];
                }
            }
            offsets[group + 1] = count;
        }
        return NestedColumns.lists(
                Sequences.take(values, Arrays.copyOf(picked, count), context),
                offsets,
                members.groups(),
                context.memory());
    }

    /// The value of the first of each group's longest runs.
    Column longest(Context context) {
        int[] picked = members.newInts(members.groups());
        Arrays.fill(picked, Gather.NULL);
        for (int group = 0; group < picked.length; group++) {
            for (int at = starts[group], run = 0, longest = 0; at < starts[group + 1]; at++) {
                run = repeats[at] ? run + 1 : 1;
                if (run > longest) {
                    longest = run;
                    picked[group] = rows[at];
                }
            }
        }
        return Sequences.take(values, picked, context);
    }
}
