package io.broadhead.engine.window;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.partition.Partitions;
import io.broadhead.engine.partition.Stripe;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.sort.Sorter;
import io.broadhead.lazy.step.Step;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The order in which a window function sees a table's rows. A *position* is a place in that order.
///
/// @param rows the row at each position, or null if every row is at its own
/// @param starts the first position of each partition, and then the number of rows
/// @param ties whether each position's keys equal those of the one before it in its partition; empty if
/// there are no keys
record Sequence(int @Nullable [] rows, int[] starts, boolean[] ties) {

    private static final int FEWEST_POSITIONS = 256;

    /// What makes a sequence, given the partitions.
    record Order(List<Step.Ordering> keys, boolean backwards) {
        /// The same order of a table's rows, without its keys if the rows already follow them. It then tells no ties.
        Order in(Table table, Context context) {
            return Sortedness.holds(table, keys, context) ? new Order(List.of(), backwards) : this;
        }

        boolean isOwn() {
            return keys.isEmpty() && !backwards;
        }
    }

    /// One partition of rows in their own order.
    static Sequence plain(int rows) {
        return new Sequence(null, new int[] {0, rows}, new boolean[0]);
    }

    /// `partitions` is null if the table is a single one.
    static Sequence of(Table table, @Nullable Partitions partitions, Order order, Context context) {
        int size = Partitions.rowCount(table);
        int[] starts = partitions == null ? new int[] {0, size} : partitions.starts();
        if (order.isOwn()) {
            return new Sequence(partitions == null ? null : partitions.rows(), starts, new boolean[0]);
        }
        context.memory().reserve((Integer.BYTES + 1L) * size);
        int[] rows = partitions == null
                ? IntStream.range(0, size).toArray()
                : partitions.rows().clone();
        boolean[] ties = new boolean[order.keys.isEmpty() ? 0 : size];
        if (!order.keys.isEmpty()) {
            Sorter.sortRanges(table, order.keys, rows, starts, ties, context);
        }
        for (int partition = 0; order.backwards && partition < starts.length - 1; partition++) {
            reverse(rows, starts[partition], starts[partition + 1]);
        }
        return new Sequence(rows, starts, ties);
    }

    private static void reverse(int[] rows, int from, int to) {
        for (int low = from, high = to - 1; low < high; low++, high--) {
            int row = rows[low];
            rows[low] = rows[high];
            rows[high] = row;
        }
    }

    int size() {
        return starts[starts.length - 1];
    }

    int row(int position) {
        return rows == null ? position : rows[position];
    }

    int partitionAt(int position) {
        int found = Arrays.binarySearch(starts, position);
        return found >= 0 ? found : -found - 2;
    }

    /// A column in the form that an [Operand] needs: one chunk, unless it is read in its own order.
    Column readable(Column column, Context context) {
        return rows == null ? column : new Column(column.type(), List.of(column.contiguous(context)));
    }

    /// How many positions a task should have. Where a few partitions interleave, it is so few that one piece of each
    /// together cover about [#cachedRows].
    int pieceLength() {
        int each = cachedRows() / (starts.length - 1);
        return rows == null || each < FEWEST_POSITIONS ? Stripe.fewestRows() : Math.min(each, Stripe.fewestRows());
    }

    /// An operand and a result of this many rows fit a core's cache.
    static int cachedRows() {
        return 2 * Stripe.fewestRows();
    }
}
