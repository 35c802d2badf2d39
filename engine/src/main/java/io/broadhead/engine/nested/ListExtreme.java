package io.broadhead.engine.nested;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;

/// The least or the greatest element of each list. NaN counts only where there is nothing else.
final class ListExtreme implements VectorBody {
    private final LoadedLists lists;
    private final int direction;
    private final int[] best = new int[Batch.MAX_ROWS];

    ListExtreme(DataType listType, boolean greatest) {
        lists = new LoadedLists(listType);
        direction = greatest ? 1 : -1;
    }

    @Override
    public void apply(Vec[] arguments, int count, Vec out, Failures failures) {
        lists.load(arguments[0], count);
        ValueOrder order = lists.order();
        for (int row = 0; row < count; row++) {
            int found = -1;
            for (int i = lists.start(row); i < lists.end(row); i++) {
                if (!order.isNull(i)
                        && (found < 0
                                || order.isNaN(found)
                                || (!order.isNaN(i) && direction * order.compare(i, found) > 0))) {
                    found = i;
                }
            }
            best[row] = found;
        }
        out.gatherOrNull(lists.elements(), best, count);
    }

    @Override
    public long heapBytes() {
        return lists.heapBytes();
    }
}
