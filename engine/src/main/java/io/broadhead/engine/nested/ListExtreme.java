package io.broadhead.engine.nested;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import org.jspecify.annotations.Nullable;

/// The least or the greatest element of each list, or its first index. NaN counts only where there is nothing else.
final class ListExtreme implements VectorBody {
    private final LoadedLists lists;
    private final long flip;
    private final boolean givesIndex;

    /// Values of more than a word are loaded at the end, from the positions in [#best].
    private final @Nullable ElementPicker picker;

    private final int[] best;
    private final long[] extremes;

    ListExtreme(DataType element, boolean greatest, boolean givesIndex) {
        this.lists = new LoadedLists(element);
        this.flip = greatest ? -1 : 0;
        this.givesIndex = givesIndex;
        this.picker = givesIndex || ValueOrder.isOneWord(element) ? null : new ElementPicker(element);
        this.best = new int[picker == null ? 0 : Batch.MAX_ROWS];
        this.extremes = new long[picker == null ? Batch.MAX_ROWS : 0];
    }

    @Override
    public void apply(Vec[] arguments, int count, Vec out, Failures failures) {
        for (lists.start(arguments[0], count); lists.next(); ) {
            ValueOrder order = lists.order();
            if (!givesIndex && order.isReversible()) {
                fold(order.words(flip), lists.starts(), lists.firstRow(), lists.endRow(), flip, extremes);
                order.restore(extremes, lists.firstRow(), lists.endRow(), out, lists.firstRow());
            } else {
                locate(order.shortened(), out);
            }
            if (picker == null) {
                lists.markOccupied(lists.presentStarts(), out.allowNulls());
            }
        }
        if (picker == null) {
            out.settleNulls(count);
        } else {
            picker.load(arguments[0].elements(), best, count, out);
        }
    }

    private static void fold(long[] words, int[] starts, int firstRow, int endRow, long flip, long[] extremes) {
        for (int row = firstRow; row < endRow; row++) {
            extremes[row] = least(words, starts[row], starts[row + 1]) ^ flip;
        }
    }

    /// Reading some words twice spares a short list a loop. An empty one gives any word.
    private static long least(long[] words, int start, int end) {
        if (end - start < 4) {
            int last = Math.max(end - 1, start);
            return Math.min(Math.min(words[start], words[last]), words[(start + last) >>> 1]);
        }
        long least = Math.min(leastOfFour(words, start), leastOfFour(words, end - 4));
        for (int i = start + 4; i < end - 4; i += 4) {
            least = Math.min(least, leastOfFour(words, i));
        }
        return least;
    }

    private static long leastOfFour(long[] words, int at) {
        return Math.min(Math.min(words[at], words[at + 1]), Math.min(words[at + 2], words[at + 3]));
    }

    private void locate(ValueOrder order, Vec out) {
        long[] words = order.hasNulls() || order.hasNaN() ? null : order.words();
        for (int row = lists.firstRow(); row < lists.endRow(); row++) {
            int start = lists.start(row);
            int found = words == null ? find(order, start, lists.end(row)) : find(words, start, lists.end(row));
            if (picker != null) {
                best[row] = found < 0 ? -1 : found + lists.shift(row);
            } else {
                out.setWords(row, givesIndex ? found - start : lists.elements().word(Math.max(found, 0)), 0);
            }
        }
    }

    private int find(long[] words, int start, int end) {
        long least = Long.MAX_VALUE;
        int found = start < end ? start : -1;
        for (int i = start; i < end; i++) {
            long word = words[i] ^ flip;
            found += (i - found) & -WordSort.less(word, least);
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
        return (flip < 0 ? order.compare(b, a) : order.compare(a, b)) < 0;
    }

    @Override
    public long heapBytes() {
        return lists.heapBytes();
    }
}
