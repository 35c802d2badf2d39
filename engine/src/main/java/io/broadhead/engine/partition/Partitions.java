package io.broadhead.engine.partition;

import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import io.broadhead.engine.sort.Sorter;
import io.broadhead.expr.LimitException;
import io.broadhead.lazy.step.Step;
import java.util.Arrays;
import java.util.List;

/// A table's rows, arranged so that the rows of each group lie side by side.
///
/// A *position* is an index into [#rows]. The arrays are charged to the context's budget, and must not be
/// changed.
public final class Partitions {
    private final int[] rows;
    private final int[] starts;

    private Partitions(int[] rows, int[] starts) {
        this.rows = rows;
        this.starts = starts;
    }

    /// One partition for each group, with its rows in their own order.
    public static Partitions of(GroupIds groups, Context context) {
        return of(groups.ids(), 0, groups.count(), context);
    }

    /// A counting sort of the rows by `ids[row] >> shift`, which is below `count`.
    public static Partitions of(int[] ids, int shift, int count, Context context) {
        context.memory().reserve(Integer.BYTES * (ids.length + count + 1L));
        int[] rows = new int[ids.length];
        int[] starts = new int[count + 1];
        starts[count] = ids.length;
        if (count <= 1) {
            Arrays.setAll(rows, row -> row);
            return new Partitions(rows, starts);
        }
        // Each stripe has a counter for every group, and all together take no more room than the rows.
        List<Stripe> stripes = Stripe.cut(ids.length, Math.min(context.threads(), ids.length / count));
        long scratch = (long) Integer.BYTES * count * stripes.size();
        context.memory().reserve(scratch);
        int[][] next = context.map(stripes.size(), i -> sizes(ids, shift, stripes.get(i), count))
                .toArray(int[][]::new);
        for (int group = 0, position = 0; group < count; group++) {
            starts[group] = position;
            for (int[] counters : next) {
                int size = counters[group];
                counters[group] = position;
                position += size;
            }
        }
        new Job(context, stripes.size()).run(() -> i -> place(ids, shift, stripes.get(i), next[i], rows));
        context.memory().release(scratch);
        return new Partitions(rows, starts);
    }

    private static int[] sizes(int[] ids, int shift, Stripe stripe, int count) {
        int[] sizes = new int[count];
        for (int row = stripe.from(); row < stripe.to(); row++) {
            sizes[ids[row] >> shift]++;
        }
        return sizes;
    }

    private static void place(int[] ids, int shift, Stripe stripe, int[] next, int[] rows) {
        for (int row = stripe.from(); row < stripe.to(); row++) {
            rows[next[ids[row] >> shift]++] = row;
        }
    }

    /// The same partitions of `table`, each stably sorted.
    public Partitions sortedBy(Table table, List<Step.Ordering> keys, Context context) {
        if (keys.isEmpty()) {
            return this;
        }
        context.memory().reserve((long) Integer.BYTES * rows.length);
        int[] sorted = rows.clone();
        Sorter.sortRanges(table, keys, sorted, starts, null, context);
        return new Partitions(sorted, starts);
    }

    /// The row at each position.
    public int[] rows() {
        return rows;
    }

    /// The first position of each partition, and then the number of rows.
    public int[] starts() {
        return starts;
    }

    public int count() {
        return starts.length - 1;
    }

    /// How many rows a table has.
    ///
    /// @throws LimitException if they are too many to arrange
    public static int rowCount(Table table) {
        if (table.rows() > ColumnBuilder.MOST_CHUNK_ROWS) {
            throw new LimitException("at most " + ColumnBuilder.MOST_CHUNK_ROWS
                    + " rows can be arranged by their keys, and there are " + table.rows());
        }
        return (int) table.rows();
    }
}
