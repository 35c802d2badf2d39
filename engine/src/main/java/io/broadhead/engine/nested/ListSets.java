package io.broadhead.engine.nested;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import java.util.Arrays;
import java.util.List;

/// The distinct elements of a list, or some of those of two, in order of first appearance.
final class ListSets {
    /// Which distinct elements are kept, by the lists that they are in.
    enum Operation {
        UNION,
        INTERSECTION,
        DIFFERENCE,
        SYMMETRIC_DIFFERENCE;

        boolean keeps(boolean inFirst, boolean inSecond) {
            return switch (this) {
                case UNION -> true;
                case INTERSECTION -> inFirst && inSecond;
                case DIFFERENCE -> !inSecond;
                case SYMMETRIC_DIFFERENCE -> inFirst != inSecond;
            };
        }
    }

    /// A longer list is sorted, since an element whose slot is taken is compared with those before it.
    private static final int MOST_SCANNED = 128;

    private static final int SLOT_BITS = 10;

    private final LoadedLists lists;
    private final IndexSort sort = new IndexSort(false);

    /// For each element of one list that is the first of its value, the index of the last, and else -1.
    private int[] lasts = {};

    private int[] sorted = {};

    /// By a hash, the first element that has it in a list. One of an earlier list counts as none.
    private final int[] slots = new int[1 << SLOT_BITS];

    ListSets(DataType element) {
        lists = new LoadedLists(element);
    }

    VectorBody counting() {
        return holding((arguments, count, out, _) -> forEach(arguments[0], count, (row, length) -> {
            long distinct = 0;
            for (int i = 0; i < length; i++) {
                distinct += ~lasts[i] >>> 31;
            }
            out.longs()[row] = distinct;
        }));
    }

    VectorBody unique(Picks picks) {
        return holding(
                (arguments, count, out, _) -> keep(Operation.UNION, arguments[0], arguments[0], count, picks, out));
    }

    VectorBody combining(Operation operation, DataType listType, Picks picks) {
        ListConcat concat = new ListConcat(List.of(listType, listType), listType);
        Vec both = new Vec(listType, Batch.MAX_ROWS);
        VectorBody body = (arguments, count, out, failures) -> {
            both.clear();
            concat.apply(arguments, count, both, failures);
            keep(operation, both, arguments[0], count, picks, out);
        };
        return holding(body).holding(() -> concat.heapBytes() + both.heapBytes());
    }

    private VectorBody holding(VectorBody body) {
        return body.holding(() -> lists.heapBytes() + sort.heapBytes() + 2L * Integer.BYTES * lasts.length);
    }

    /// Each of `both` starts with the list of `firsts`.
    private void keep(Operation operation, Vec both, Vec firsts, int count, Picks picks, Vec out) {
        forEach(both, count, (row, length) -> {
            int offset = Vec.offset(both.longs()[row]);
            int split = Vec.length(firsts.longs()[row]);
            int at = picks.claim(length);
            int[] positions = picks.positions();
            for (int i = 0; i < length; i++) {
                positions[at] = offset + i;
                at += lasts[i] >= 0 && operation.keeps(i < split, lasts[i] >= split) ? 1 : 0;
            }
            picks.truncate(at);
            picks.endList(out, row);
        });
        picks.finish(both.elements(), out);
    }

    private interface Reader {
        void read(int row, int length);
    }

    /// Calls `reader` when `lasts` describes a list.
    private void forEach(Vec source, int count, Reader reader) {
        for (lists.start(source, count); lists.next(); ) {
            ValueOrder order = lists.order().shortened();
            Arrays.fill(slots, -1);
            for (int row = lists.firstRow(); row < lists.endRow(); row++) {
                int length = lists.end(row) - lists.start(row);
                if (lasts.length < length) {
                    lasts = new int[length];
                    sorted = new int[length];
                }
                if (length <= MOST_SCANNED) {
                    scan(lists.start(row), length, order);
                } else {
                    findRuns(lists.start(row), length, order);
                }
                reader.read(row, length);
            }
        }
    }

    private void scan(int start, int length, ValueOrder order) {
        for (int i = 0; i < length; i++) {
            int slot = (int) (order.hash(start + i) >>> -SLOT_BITS);
            int first = slots[slot] - start;
            if (first < 0) {
                slots[slot] = start + i;
                first = i;
            }
            while (first < i && !order.same(start + first, order, start + i)) {
                first++;
            }
            lasts[i] = -1;
            lasts[first] = i;
        }
    }

    private void findRuns(int start, int length, ValueOrder order) {
        Arrays.fill(lasts, 0, length, -1);
        int values = 0;
        int firstNull = -1;
        for (int i = 0; i < length; i++) {
            if (order.isNull(start + i)) {
                firstNull = firstNull < 0 ? i : firstNull;
                lasts[firstNull] = i;
            } else {
                sorted[values++] = start + i;
            }
        }
        sort.sort(sorted, 0, values, order);
        for (int i = 0, run = 0; i < values; i++) {
            run = order.same(sorted[run], order, sorted[i]) ? run : i;
            lasts[sorted[run] - start] = sorted[i] - start;
        }
    }
}
