package io.broadhead.engine.nested;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import org.jspecify.annotations.Nullable;

/// The least or the greatest element of each list, or its first index. NaN counts only where there is nothing else.
final class ListExtreme implements VectorBody {
    private final LoadedLists lists;
    private final boolean greatest;
    private final @Nullable ElementPicker picker;
    private final int[] best = new int[Batch.MAX_ROWS];

    ListExtreme(DataType element, boolean greatest, boolean givesIndex) {
        this.lists = new LoadedLists(element);
        this.greatest = greatest;
        this.picker = givesIndex ? null : new ElementPicker(element);
    }

    @Override
    public void apply(Vec[] arguments, int count, Vec out, Failures failures) {
        for (lists.start(arguments[0], count); lists.next(); ) {
            ValueOrder order = lists.order();
            long[] words = order.hasNulls() || order.mayHaveNaN() ? null : order.words();
            for (int row = lists.firstRow(); row < lists.endRow(); row++) {
                int start = lists.start(row);
                int found = words == null ? find(order, start, lists.end(row)) : find(words, start, lists.end(row));
                best[row] = found < 0 ? -1 : found + (picker == null ? -start : lists.shift(row));
            }
        }
        if (picker != null) {
            picker.load(arguments[0].elements(), best, count, out);
            return;
        }
        for (int row = 0; row < count; row++) {
            out.longs()[row] = best[row];
            if (best[row] < 0) {
                out.setNull(row);
            }
        }
    }

    private int find(long[] words, int start, int end) {
        long flip = greatest ? -1 : 0;
        long least = Long.MAX_VALUE;
        int found = start < end ? start : -1;
        for (int i = start; i < end; i++) {
            long word = words[i] ^ flip;
            found = word < least ? i : found;
            least = Math.min(least, word);
        }
        return found;
    }

    private int find(ValueOrder order, int start, int end) {
        int found = -1;
        for (int i = start; i < end; i++) {
            if (!order.isNull(i)
                    && (found < 0 || (!order.isNaN(i) && (order.isNaN(found) || beats(order, i, found))))) {
                found = i;
            }
        }
        return found;
    }

    private boolean beats(ValueOrder order, int a, int b) {
        return (greatest ? order.compare(b, a) : order.compare(a, b)) < 0;
    }

    @Override
    public long heapBytes() {
        return lists.heapBytes();
    }
}
