package io.broadhead.engine.nested;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import org.jspecify.annotations.Nullable;

/// Walks a batch of lists in groups that fit the cache, with the elements of a group in one vector, one list after
/// another. A list is never split, so the longest is on the heap whole.
///
/// ```java
/// for (lists.start(vec, count); lists.next(); ) {
///     for (int row = lists.firstRow(); row < lists.endRow(); row++) {
///         use(lists.elements(), lists.start(row), lists.end(row));
///     }
/// }
/// ```
final class LoadedLists {
    private static final int GROUP_ELEMENTS = 4096;

    private final Vec elements;
    private final ValueOrder order;
    private final int[] starts = new int[Batch.MAX_ROWS + 1];
    private int[] positions = {};
    private @Nullable Vec lists;
    private int count;
    private int firstRow;
    private int endRow;

    LoadedLists(DataType element) {
        elements = new Vec(element, 1);
        order = new ValueOrder(element);
    }

    void start(Vec source, int listCount) {
        lists = source;
        count = listCount;
        endRow = 0;
    }

    /// Loads the next lists, and says whether there are any.
    boolean next() {
        if (endRow == count) {
            return false;
        }
        Vec source = requireNonNull(lists);
        long[] spans = source.longs();
        firstRow = endRow;
        int size = 0;
        // Lists follow one another if each that has elements lies as far from its place in the group as the first.
        int least = Integer.MAX_VALUE;
        int most = Integer.MIN_VALUE;
        int row = firstRow;
        for (; row < count && size < GROUP_ELEMENTS; row++) {
            int length = Vec.length(spans[row]);
            int distance = Vec.offset(spans[row]) - size;
            least = Math.min(least, length == 0 ? least : distance);
            most = Math.max(most, length == 0 ? most : distance);
            starts[row] = size;
            size += length;
        }
        endRow = row;
        starts[row] = size;
        elements.ensureCapacity(size);
        if (least == most) {
            source.elements().loadRun(least, size, elements);
        } else {
            source.elements().load(positions(spans, size), size, elements);
        }
        return true;
    }

    private int[] positions(long[] spans, int size) {
        positions = positions.length < size ? new int[size] : positions;
        for (int row = firstRow; row < endRow; row++) {
            int shift = Vec.offset(spans[row]) - starts[row];
            for (int i = starts[row]; i < starts[row + 1]; i++) {
                positions[i] = i + shift;
            }
        }
        return positions;
    }

    int firstRow() {
        return firstRow;
    }

    int endRow() {
        return endRow;
    }

    /// The index of a list's first element in [#elements].
    int start(int row) {
        return starts[row];
    }

    int end(int row) {
        return starts[row + 1];
    }

    /// What an index into [#elements] lacks to be the position of an element of this list.
    int shift(int row) {
        return Vec.offset(requireNonNull(lists).longs()[row]) - starts[row];
    }

    Vec elements() {
        return elements;
    }

    /// Prepares the loaded elements for comparing.
    ValueOrder order() {
        return order.load(elements, starts[endRow]);
    }

    long heapBytes() {
        return elements.heapBytes() + order.heapBytes() + (long) Integer.BYTES * positions.length;
    }
}
