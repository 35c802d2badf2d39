package io.broadhead.engine.sort;

import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.partition.Stripe;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.DataType;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.Schema;
import io.broadhead.lazy.step.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Sorts a table, stably.
public final class Sorter {
    private Sorter() {}

    /// The first `count` rows in sorted order, with only the columns of `kept`.
    public static Table sort(Table table, List<Step.Ordering> keys, long count, Schema kept, Context context) {

        if (table.rows() <= 1 || count == 0) {
            return table.select(kept.names()).slice(0, count);
        }
        Context sized = table.rows() < Gather.ROWS_PER_TASK ? context.onOneThread() : context;
        boolean onlyKey = keys.size() == 1
                && count >= table.rows()
                && kept.names().equals(List.of(keys.getFirst().column()));
        if (onlyKey
                && ValueSort.of(
                                        table.column(keys.getFirst().column()),
                                        keys.getFirst().order(),
                                        sized)
                                .orElse(null)
                        instanceof Column sorted) {
            return new Table(kept, List.of(sorted), table.rows());
        }
        try (MemoryBudget scratch = context.memory().child()) {
            Schema schema = table.schema();
            int[] order = identity(table.rows(), sized.with(scratch));
            List<Chunk> columns = table.columns().stream()
                    .map(column -> column.contiguous(sized.with(scratch)))
                    .toList();
            List<SortColumn> by = keys(schema, keys, name -> columns.get(schema.indexOf(name)), sized.with(scratch));
            SortColumn first = by.getFirst();
            boolean readsBack = keys.size() == 1
                    && SortedKey.follows(schema.dtype(keys.getFirst().column()), first);
            Stripe present = readsBack ? first.setNullsAside(order) : new Stripe(0, order.length);
            Permutation permutation = new Permutation(
                    readsBack ? List.of(first.withoutNulls()) : by, order, null, order.length, sized.with(scratch));
            int rows = (int) Math.min(count, order.length);
            permutation.sortOnly(present, new Stripe(0, rows));
            Route route = new Route(order, rows, sized, scratch);
            List<Gather.Part> parts = new ArrayList<>();
            for (String name : kept.names()) {
                DataType type = kept.dtype(name);
                parts.add(
                        readsBack && name.equals(keys.getFirst().column())
                                ? new SortedKey(first, permutation.words(), order, present)
                                : route.part(type, columns.get(schema.indexOf(name))));
            }
            return Gather.table(kept, parts, rows, sized);
        }
    }

    /// Each row's own index.
    static int[] identity(long rows, Context context) {
        if (rows > ColumnBuilder.MOST_CHUNK_ROWS) {
            throw new LimitException(
                    "a sort takes at most " + ColumnBuilder.MOST_CHUNK_ROWS + " rows, and got " + rows);
        }
        context.memory().reserve(Integer.BYTES * rows);
        int[] order = new int[(int) rows];
        Stripe.forEach(order.length, context, stripe -> number(order, stripe));
        return order;
    }

    private static void number(int[] order, Stripe stripe) {
        for (int row = stripe.from(), end = stripe.to(); row < end; row++) {
            order[row] = row;
        }
    }

    /// Stably sorts each of some ranges of a table's row indices, by one or more keys.
    ///
    /// @param starts where each range starts in `rows`, and then where the last ends. No range is empty
    /// @param ties if not null, it is set at each position whose keys equal those before it in its range
    public static void sortRanges(
            Table table,
            List<Step.Ordering> keys,
            int[] rows,
            int[] starts,
            boolean @Nullable [] ties,
            Context context) {
        if (rows.length <= 1) {
            return;
        }
        Context sized = rows.length < Gather.ROWS_PER_TASK ? context.onOneThread() : context;
        try (MemoryBudget scratch = context.memory().child()) {
            List<SortColumn> by = keys(
                    table.schema(),
                    keys,
                    name -> table.column(name).contiguous(sized.with(scratch)),
                    sized.with(scratch));
            int longest = IntStream.range(1, starts.length)
                    .map(i -> starts[i] - starts[i - 1])
                    .max()
                    .orElse(0);
            new Permutation(by, rows, ties, longest, sized.with(scratch)).sort(starts);
        }
    }

    private static List<SortColumn> keys(
            Schema schema, List<Step.Ordering> keys, Function<String, Chunk> columns, Context context) {
        return keys.stream()
                .map(key ->
                        SortColumn.of(schema.dtype(key.column()), key.order(), columns.apply(key.column()), context))
                .toList();
    }
}
