package io.broadhead.engine.query;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.NestedColumns;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.simd.Simd;
import io.broadhead.engine.sort.BinarySearch;
import io.broadhead.engine.sort.SortIndices;
import io.broadhead.engine.window.Takes;
import io.broadhead.expr.Side;
import io.broadhead.expr.SortOrder;
import io.broadhead.lazy.step.WindowOp;
import java.util.function.Function;

/// Algorithms on order and position that take whole columns, perhaps of different lengths, and are no step of a plan.
public final class Searches {
    private Searches() {}

    /// See [BinarySearch#positions].
    public static Column searchSorted(Column sorted, SortOrder order, Column values, Side side) {
        return run(context -> BinarySearch.positions(sorted, order, values, side, context));
    }

    /// See [SortIndices#all].
    public static Column argSort(Column values, SortOrder order) {
        return run(context -> SortIndices.all(values, order, context));
    }

    /// See [SortIndices#around].
    public static Column partitionNth(Column values, SortOrder order, long n) {
        return run(context -> SortIndices.around(values, order, (int) Math.min(n, Integer.MAX_VALUE), context));
    }

    /// See [Takes#whole].
    public static Column take(Column values, Column indices) {
        return run(context -> NestedColumns.compacted(
                Takes.whole(values, indices, null, WindowOp.Indexing.STRICT, "take", context), context.memory()));
    }

    private static Column run(Function<Context, Column> work) {
        try (MemoryBudget memory = MemoryBudget.byDefault()) {
            return work.apply(new Context(memory, Settings.defaults().threads(), Simd.best(), Thread.currentThread()));
        }
    }
}
