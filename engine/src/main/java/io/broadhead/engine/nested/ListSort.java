package io.broadhead.engine.nested;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;

/// Sorts each list stably. NaN lies between the numbers and the nulls.
final class ListSort implements VectorBody {
    private enum Kind {
        VALUE,
        NAN,
        NULL
    }

    private final LoadedLists lists;
    private final Picks picks;
    private final IndexSort sort;
    private final boolean nullsFirst;

    ListSort(DataType element, Picks picks, boolean descending, boolean nullsFirst) {
        this.lists = new LoadedLists(element);
        this.picks = picks;
        this.sort = new IndexSort(descending);
        this.nullsFirst = nullsFirst;
    }

    @Override
    public void apply(Vec[] arguments, int count, Vec out, Failures failures) {
        for (lists.start(arguments[0], count); lists.next(); ) {
            ValueOrder order = lists.order();
            for (int row = lists.firstRow(); row < lists.endRow(); row++) {
                sortList(row, order);
                picks.endList(out, row);
            }
        }
        picks.finish(arguments[0].elements(), out);
    }

    private void sortList(int row, ValueOrder order) {
        int length = lists.end(row) - lists.start(row);
        int first = picks.size();
        if (order.hasNulls() || order.mayHaveNaN()) {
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
        sort.sort(positions, from, from + values, order);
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
        return lists.heapBytes() + sort.heapBytes();
    }
}
