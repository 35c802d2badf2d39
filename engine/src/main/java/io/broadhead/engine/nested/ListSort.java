package io.broadhead.engine.nested;

import io.broadhead.engine.column.ElementCursor;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;

/// Sorts each list stably. NaN lies between the numbers and the nulls.
///
/// Values that can be read back from their words are sorted as those, and others by their indices.
final class ListSort implements VectorBody {
    private enum Kind {
        VALUE,
        NAN,
        NULL
    }

    private final LoadedLists lists;
    private final Picks picks;
    private final IndexSort indexSort;
    private final WordSort wordSort = new WordSort();
    private final boolean oneWord;
    private final long flip;
    private final boolean nullsFirst;
    private long[] sorted = {};

    ListSort(DataType element, Picks picks, boolean descending, boolean nullsFirst) {
        this.lists = new LoadedLists(element);
        this.picks = picks;
        this.indexSort = new IndexSort(descending);
        this.oneWord = ValueOrder.isOneWord(element);
        this.flip = descending ? -1 : 0;
        this.nullsFirst = nullsFirst;
    }

    @Override
    public void apply(Vec[] arguments, int count, Vec out, Failures failures) {
        if (oneWord && sortWords(arguments[0], count, out)) {
            return;
        }
        for (lists.start(arguments[0], count); lists.next(); ) {
            ValueOrder order = lists.order().shortened();
            for (int row = lists.firstRow(); row < lists.endRow(); row++) {
                sortIndices(row, order);
                picks.endList(out, row);
            }
        }
        picks.finish(arguments[0].elements(), out);
    }

    /// Gives up at a value that its word does not determine.
    private boolean sortWords(Vec source, int count, Vec out) {
        for (lists.start(source, count); lists.next(); ) {
            ValueOrder order = lists.order();
            if (!order.isReversible()) {
                return false;
            }
            long[] words = order.words(flip);
            sorted = sorted.length < words.length ? new long[words.length] : sorted;
            int first = out.elements().claim(lists.size());
            int[] starts = lists.starts();
            long[] spans = out.longs();
            for (int row = lists.firstRow(), end = lists.endRow(); row < end; row++) {
                wordSort.sort(words, starts[row], starts[row + 1], sorted);
                spans[row] = Vec.span(first + starts[row], starts[row + 1] - starts[row]);
            }
            for (int i = 0, size = lists.size(); flip != 0 && i < size; i++) {
                sorted[i] = ~sorted[i];
            }
            Vec elements = out.elements().own();
            if (order.hasNulls() || elements.validity() != null) {
                placeNulls(elements.markRows(), first);
            }
            order.restore(sorted, 0, lists.size(), elements, first);
        }
        if (out.elements().own().validity() != null) {
            out.elements().own().settleNulls((int) ElementCursor.total(source, null, count));
        }
        return true;
    }

    /// Nulls were sorted as the last word, so each list's are at its end.
    private void placeNulls(byte[] marks, int first) {
        int[] present = lists.presentStarts();
        for (int row = lists.firstRow(); row < lists.endRow(); row++) {
            int start = lists.start(row);
            int length = lists.end(row) - start;
            int values = present[row + 1] - present[row];
            int lead = nullsFirst ? length - values : 0;
            if (lead > 0) {
                System.arraycopy(sorted, start, sorted, start + lead, values);
            }
            for (int i = 0; i < length; i++) {
                marks[first + start + i] = (byte) ((~(i - lead) & (i - lead - values)) >>> 31);
            }
        }
    }

    private void sortIndices(int row, ValueOrder order) {
        int length = lists.end(row) - lists.start(row);
        int first = picks.size();
        if (order.hasNulls() || order.hasNaN()) {
            add(Kind.VALUE, row, order);
        } else {
            picks.add(lists.start(row), 1, length);
        }
        int values = picks.size() - first;
        if (values < length && nullsFirst) {
            picks.truncate(first);
            add(Kind.NULL, row, order);
            add(Kind.NAN, row, order);
            add(Kind.VALUE, row, order);
        } else if (values < length) {
            add(Kind.NAN, row, order);
            add(Kind.NULL, row, order);
        }
        int[] positions = picks.positions();
        int from = nullsFirst ? first + length - values : first;
        indexSort.sort(positions, from, from + values, order);
        for (int i = first, shift = lists.shift(row); i < first + length; i++) {
            positions[i] += shift;
        }
    }

    private void add(Kind kind, int row, ValueOrder order) {
        int at = picks.claim(lists.end(row) - lists.start(row));
        int[] positions = picks.positions();
        for (int i = lists.start(row); i < lists.end(row); i++) {
            positions[at] = i;
            at += (order.isNull(i) ? Kind.NULL : order.isNaN(i) ? Kind.NAN : Kind.VALUE) == kind ? 1 : 0;
        }
        picks.truncate(at);
    }

    @Override
    public long heapBytes() {
        return lists.heapBytes() + indexSort.heapBytes() + (long) Long.BYTES * sorted.length;
    }
}
