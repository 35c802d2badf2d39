package io.broadhead.engine.aggregate.holistic;

import io.broadhead.engine.aggregate.state.Ranks;
import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.partition.Partitions;
import io.broadhead.engine.partition.RowReader;
import io.broadhead.engine.schedule.Context;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The rows of some groups.
///
/// @param rows rows of the table, increasing
/// @param ids the group of each of `rows`, below `groups`
/// @param context its budget is for what is needed only until the aggregates are computed
public record Members(Table table, int[] rows, int[] ids, int groups, Context context) {
    /// Takes the values of the members from `at` on.
    interface Reader {
        void read(Vec values, int at, int count);
    }

    /// Tests one value.
    interface Test {
        boolean holds(Vec values, int row);
    }

    /// Some increasing rows of a table, or all if that is null.
    static Members ofOneGroup(Table table, int @Nullable [] rows, Context context) {
        int size = rows == null ? Partitions.rowCount(table) : rows.length;
        context.memory().reserve(2L * Integer.BYTES * size);
        return new Members(table, rows == null ? IntStream.range(0, size).toArray() : rows, new int[size], 1, context);
    }

    int size() {
        return rows.length;
    }

    int[] newInts(int length) {
        context.memory().reserve((long) Integer.BYTES * length);
        return new int[length];
    }

    void forEachBatch(String column, Reader reader) {
        RowReader source = new RowReader(table.select(List.of(column)));
        for (int at = 0; at < rows.length; ) {
            context.checkCancelled();
            Batch batch = source.next(rows, at, rows.length, 0);
            reader.read(batch.column(0), at, batch.size());
            at += batch.size();
        }
    }

    /// The members whose value in a column passes a test.
    Members where(String column, Test test) {
        int[] keptRows = newInts(size());
        int[] keptIds = newInts(size());
        int[] kept = {0};
        forEachBatch(column, (values, at, count) -> {
            int next = kept[0];
            for (int i = 0; i < count; i++) {
                keptRows[next] = rows[at + i];
                keptIds[next] = ids[at + i];
                next += test.holds(values, i) ? 1 : 0;
            }
            kept[0] = next;
        });
        return new Members(table, Arrays.copyOf(keptRows, kept[0]), Arrays.copyOf(keptIds, kept[0]), groups, context);
    }

    boolean mayBeNull(String column) {
        return table.column(column).chunks().stream().anyMatch(chunk -> chunk.validity() != null);
    }

    Members notNull(String column) {
        return mayBeNull(column) ? where(column, (values, row) -> !values.isNull(row)) : this;
    }

    /// Some columns, with a row for each member.
    Table values(List<String> columns) {
        return RowReader.pick(table.select(columns.stream().distinct().toList()), rows, 0, size(), context.memory());
    }

    /// The members, by their index, arranged by group.
    Partitions partitions() {
        return Partitions.of(ids, 0, groups, context);
    }

    /// The [Ranks] of one column, with those of each group side by side from `starts[group]` on.
    record Ranked(long[] ranks, int[] starts) {}

    /// Nulls are left out.
    Ranked ranked(String column) {
        return groups == 1 ? rankedAsOne(column) : notNull(column).rankedByGroup(column);
    }

    private Ranked rankedAsOne(String column) {
        context.memory().reserve((long) Long.BYTES * size());
        long[] kept = new long[size()];
        long[] batch = new long[Math.min(size(), Batch.MAX_ROWS)];
        int[] bounds = {0, 0};
        Ranks ranks = new Ranks(table.schema().dtype(column), false);
        forEachBatch(column, (values, _, count) -> {
            int present = ranks.writePresent(values, count, batch);
            System.arraycopy(batch, 0, kept, bounds[1], present);
            bounds[1] += present;
        });
        return new Ranked(kept, bounds);
    }

    private Ranked rankedByGroup(String column) {
        int[] starts = newInts(groups + 2);
        for (int id : ids) {
            starts[id + 2]++;
        }
        for (int group = 2; group < starts.length; group++) {
            starts[group] += starts[group - 1];
        }
        context.memory().reserve((long) Long.BYTES * size());
        long[] arranged = new long[size()];
        long[] batch = new long[Math.min(size(), Batch.MAX_ROWS)];
        Ranks ranks = new Ranks(table.schema().dtype(column), false);
        // Each group's cursor is the next one's entry, and so ends at that one's start.
        forEachBatch(column, (values, at, count) -> {
            ranks.write(values, count, batch);
            for (int i = 0; i < count; i++) {
                arranged[starts[ids[at + i] + 1]++] = batch[i];
            }
        });
        return new Ranked(arranged, starts);
    }
}
