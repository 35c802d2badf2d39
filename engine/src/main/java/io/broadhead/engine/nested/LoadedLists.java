package io.broadhead.engine.nested;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Elements;
import io.broadhead.engine.column.Progression;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import java.lang.foreign.MemorySegment;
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
    private static final int GROUP_ELEMENTS = 2048;

    private final Vec elements;
    private final ValueOrder order;
    private final int[] starts = new int[Batch.MAX_ROWS + 1];
    private int[] presentStarts = {};
    private int[] positions = {};
    private @Nullable Vec lists;
    private int count;
    private int firstRow;
    private int endRow;
    private boolean loaded;

    /// Where the group's elements start if they lie side by side, and else -1.
    private int origin;

    LoadedLists(DataType element) {
        elements = new Vec(element, 1);
        order = new ValueOrder(element);
    }

    void start(Vec source, int listCount) {
        lists = source;
        count = listCount;
        endRow = 0;
    }

    /// Moves to the next lists, and says whether there are any.
    boolean next() {
        if (endRow == count) {
            return false;
        }
        long[] spans = requireNonNull(lists).longs();
        firstRow = endRow;
        int row = firstRow;
        while (row < count - 1 && Vec.length(spans[row]) == 0) {
            starts[row++] = 0;
        }
        int first = Vec.offset(spans[row]);
        int size = 0;
        int gaps = 0;
        int[] bounds = starts;
        for (int end = count; row < end && size < GROUP_ELEMENTS; row++) {
            gaps |= Elements.gap(spans[row], first + size);
            bounds[row] = size;
            size += Vec.length(spans[row]);
        }
        endRow = row;
        starts[row] = size;
        origin = gaps == 0 && size > 0 ? first : -1;
        loaded = false;
        return true;
    }

    int firstRow() {
        return firstRow;
    }

    int endRow() {
        return endRow;
    }

    /// How many elements the group has.
    int size() {
        return starts[endRow];
    }

    /// The index of a list's first element in [#elements].
    int start(int row) {
        return starts[row];
    }

    int end(int row) {
        return starts[row + 1];
    }

    /// The [#start] of each row of the group, and then the size.
    int[] starts() {
        return starts;
    }

    /// The same if only the elements that are not null counted.
    int[] presentStarts() {
        if ((!loaded && stored() != null) || !(elements().validity() instanceof byte[] valid)) {
            return starts;
        }
        int[] running = scratch();
        running[0] = 0;
        for (int i = 0, size = size(), present = 0; i < size; i++) {
            present += valid[i];
            running[i + 1] = present;
        }
        presentStarts = presentStarts.length == 0 ? new int[starts.length] : presentStarts;
        for (int row = firstRow; row <= endRow; row++) {
            presentStarts[row] = running[starts[row]];
        }
        return presentStarts;
    }

    /// Sets the marks of the group's rows to whether they have an element that is not null, given [#presentStarts].
    void markOccupied(int[] present, byte[] marks) {
        for (int row = firstRow, end = endRow; row < end; row++) {
            marks[row] = (byte) ((present[row] - present[row + 1]) >>> 31);
        }
    }

    /// What an index into [#elements] lacks to be the position of an element of this list.
    int shift(int row) {
        return Vec.offset(requireNonNull(lists).longs()[row]) - starts[row];
    }

    /// The group's elements where they are stored, as [Elements#storedRun] gives them.
    @Nullable
    MemorySegment stored() {
        return origin < 0 ? null : requireNonNull(lists).elements().storedRun(origin, size());
    }

    /// It has room for a few more, so that a short list can be read as a whole block.
    Vec elements() {
        if (!loaded) {
            int room = size() + Progression.SLACK;
            elements.ensureCapacity(room > elements.capacity() ? room + room / 16 : room);
            Elements source = requireNonNull(lists).elements();
            var _ = origin < 0 ? source.load(positions(), size(), elements) : source.loadRun(origin, size(), elements);
            loaded = true;
        }
        return elements;
    }

    private int[] positions() {
        long[] spans = requireNonNull(lists).longs();
        int[] all = scratch();
        for (int row = firstRow, end = endRow; row < end; row++) {
            Progression.write(Vec.offset(spans[row]), 1, Vec.length(spans[row]), all, starts[row]);
        }
        return all;
    }

    private int[] scratch() {
        positions = positions.length < elements.capacity() ? new int[elements.capacity()] : positions;
        return positions;
    }

    /// Prepares the elements for comparing.
    ValueOrder order() {
        return order.load(elements(), size());
    }

    long heapBytes() {
        return elements.heapBytes()
                + order.heapBytes()
                + (long) Integer.BYTES * (positions.length + presentStarts.length);
    }
}
