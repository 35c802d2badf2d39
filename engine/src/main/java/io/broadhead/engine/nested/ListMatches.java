package io.broadhead.engine.nested;

import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;

/// Looks for each row's value among the elements of its list.
final class ListMatches {
    private final LoadedLists lists;
    private final ValueOrder sought;

    ListMatches(DataType element) {
        lists = new LoadedLists(element);
        sought = new ValueOrder(element);
    }

    /// Sets each row of `out` to the number of matches, or to whether there are any if it holds Booleans.
    void count(Vec source, Vec values, int count, Vec out) {
        int most = out.layout() == Layout.BIT ? 1 : Integer.MAX_VALUE;
        sought.load(values, count);
        for (lists.start(source, count); lists.next(); ) {
            ValueOrder order = lists.order();
            for (int row = lists.firstRow(); row < lists.endRow(); row++) {
                int matches = 0;
                for (int i = lists.start(row); i < lists.end(row); i++) {
                    matches += order.same(i, sought, row) ? 1 : 0;
                }
                out.setWords(row, Math.min(matches, most), 0);
            }
        }
        out.addNulls(source, count);
    }

    VectorBody counting() {
        VectorBody body = (arguments, count, out, _) -> count(arguments[0], arguments[1], count, out);
        return body.holding(this::heapBytes);
    }

    /// Adds the positions of each row's matches to `picks`, as the lists of `out`.
    void find(Vec source, Vec values, int count, Picks picks, Vec out) {
        sought.load(values, count);
        for (lists.start(source, count); lists.next(); ) {
            ValueOrder order = lists.order();
            for (int row = lists.firstRow(); row < lists.endRow(); row++) {
                for (int i = lists.start(row); i < lists.end(row); i++) {
                    if (order.same(i, sought, row)) {
                        picks.add(i + lists.shift(row));
                    }
                }
                picks.endList(out, row);
            }
        }
    }

    long heapBytes() {
        return lists.heapBytes() + sought.heapBytes();
    }
}
