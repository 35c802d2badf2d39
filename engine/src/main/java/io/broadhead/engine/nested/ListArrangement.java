package io.broadhead.engine.nested;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;

/// Gives each list some of its own elements in another order.
final class ListArrangement implements VectorBody {
    private static final int MOST_INSERTED = 12;

    /// Rearranges the positions from `from` up to `to`, and gives the end of those that are kept.
    private interface Step {
        int arrange(int[] positions, int from, int to, int[] spare);
    }

    private final LoadedLists lists;
    private final Function<LoadedLists, Step> steps;
    private int[] positions = {};
    private int[] spare = {};

    private ListArrangement(DataType listType, Function<LoadedLists, Step> steps) {
        this.lists = new LoadedLists(listType);
        this.steps = steps;
    }

    static VectorBody reversed(DataType listType) {
        return new ListArrangement(listType, _ -> (positions, from, to, _) -> {
            for (int i = from, j = to - 1; i < j; i++, j--) {
                int first = positions[i];
                positions[i] = positions[j];
                positions[j] = first;
            }
            return to;
        });
    }

    static VectorBody sorted(DataType listType, boolean descending, boolean nullsFirst) {
        return new ListArrangement(listType, lists -> {
            ValueOrder order = lists.order();
            IntBinaryOperator comparator = (a, b) -> {
                boolean absent = order.isNull(a) || order.isNull(b) || order.isNaN(a) || order.isNaN(b);
                return (absent ? nullsFirst : descending) ? order.compare(b, a) : order.compare(a, b);
            };
            return (positions, from, to, spare) -> {
                sort(positions, from, to, spare, comparator);
                return to;
            };
        });
    }

    static VectorBody unique(DataType listType) {
        return new ListArrangement(listType, lists -> {
            ValueOrder order = lists.order();
            return (positions, from, to, spare) -> {
                sort(positions, from, to, spare, order::compare);
                int end = from;
                for (int i = from; i < to; i++) {
                    if (end == from || order.compare(positions[end - 1], positions[i]) != 0) {
                        positions[end++] = positions[i];
                    }
                }
                Arrays.sort(positions, from, end);
                return end;
            };
        });
    }

    @Override
    public void apply(Vec[] arguments, int count, Vec out, Failures failures) {
        lists.load(arguments[0], count);
        if (positions.length < lists.size()) {
            positions = new int[lists.size()];
            spare = new int[lists.size()];
        }
        Step step = steps.apply(lists);
        int kept = 0;
        for (int row = 0; row < count; row++) {
            int from = kept;
            for (int i = lists.start(row); i < lists.end(row); i++) {
                positions[kept++] = i;
            }
            kept = step.arrange(positions, from, kept, spare);
            out.longs()[row] = Vec.span(from, kept - from);
        }
        out.elements().pick(lists.elements(), positions, kept);
    }

    /// A stable merge sort, since the JDK sorts only boxed integers by a comparator.
    private static void sort(int[] positions, int from, int to, int[] spare, IntBinaryOperator order) {
        if (to - from <= MOST_INSERTED) {
            for (int i = from + 1; i < to; i++) {
                int moved = positions[i];
                int at = i;
                for (; at > from && order.applyAsInt(positions[at - 1], moved) > 0; at--) {
                    positions[at] = positions[at - 1];
                }
                positions[at] = moved;
            }
            return;
        }
        int middle = (from + to) >>> 1;
        sort(positions, from, middle, spare, order);
        sort(positions, middle, to, spare, order);
        System.arraycopy(positions, from, spare, from, middle - from);
        for (int left = from, right = middle, at = from; left < middle; at++) {
            positions[at] = right < to && order.applyAsInt(positions[right], spare[left]) < 0
                    ? positions[right++]
                    : spare[left++];
        }
    }

    @Override
    public long heapBytes() {
        return lists.heapBytes() + 2L * Integer.BYTES * positions.length;
    }
}
