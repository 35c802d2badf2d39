package io.broadhead.engine.sort;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Side;
import io.broadhead.expr.SortOrder;
import java.util.Arrays;
import java.util.List;

/// Finds where values belong in a sorted column. A batch of searches advances in step, so their cache misses overlap.
public final class BinarySearch {
    private final KeyComparison comparison;
    private final Chunk sorted;
    private final int[] lows = new int[Batch.MAX_ROWS];
    private final int[] probes = new int[Batch.MAX_ROWS];
    private final int[] signs = new int[Batch.MAX_ROWS];
    private final Vec found;

    private BinarySearch(SortWords words, Chunk sorted) {
        this.comparison = new KeyComparison(words);
        this.sorted = sorted;
        this.found = new Vec(words.type(), Batch.MAX_ROWS);
    }

    /// For each of `values`, the i64 position in `sorted` at which it keeps the order. The two have one type.
    public static Column positions(Column sorted, SortOrder order, Column values, Side side, Context context) {
        Chunk all = sorted.contiguous(context);
        List<Column> parts = context.map(Math.toIntExact(Math.ceilDiv(values.length(), Gather.ROWS_PER_TASK)), task -> {
            Column part = values.slice((long) task * Gather.ROWS_PER_TASK, Gather.ROWS_PER_TASK);
            BinarySearch search = new BinarySearch(new SortWords(sorted.type(), order), all);
            ColumnBuilder result = new ColumnBuilder(DataType.INT64, context.memory(), part.length());
            Vec positions = new Vec(DataType.INT64, Batch.MAX_ROWS);
            part.forEachBatch((batch, count) -> {
                context.checkCancelled();
                search.find(batch, count, side);
                Arrays.setAll(positions.longs(), i -> search.lows[i]);
                result.append(positions, count);
            });
            return result.finish();
        });
        return new Column(
                DataType.INT64,
                parts.stream().flatMap(part -> part.chunks().stream()).toList());
    }

    /// Each answer lies within `size` positions from its low, and every round halves that.
    private void find(Vec sought, int count, Side side) {
        Arrays.fill(lows, 0);
        int passed = side == Side.LEFT ? 0 : 1;
        for (int size = sorted.length() + 1; size > 1; size -= size / 2) {
            int half = size / 2;
            for (int i = 0; i < count; i++) {
                probes[i] = lows[i] + half - 1;
            }
            Arrays.fill(signs, 0, count, 0);
            comparison.breakTies(sorted.load(0, probes, count, found), sought, count, signs);
            for (int i = 0; i < count; i++) {
                lows[i] += half & ((signs[i] - passed) >> 31);
            }
        }
    }
}
