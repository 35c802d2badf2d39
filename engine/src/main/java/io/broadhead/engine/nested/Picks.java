package io.broadhead.engine.nested;

import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Elements;
import io.broadhead.engine.column.Progression;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import java.util.Arrays;

/// Builds a batch of lists from the positions of their elements, which are loaded only at the end. A negative position
/// stands for a null.
final class Picks {
    private final MemoryBudget memory;
    private final ElementPicker picker;
    private final Vec values;
    private int[] positions = {};
    private int size;
    private int listStart;

    Picks(DataType element, MemoryBudget memory) {
        this.memory = memory;
        this.picker = new ElementPicker(element);
        this.values = new Vec(element, 1);
    }

    /// Makes room for more positions, and gives the index of the first in [#positions].
    int claim(long count) {
        if (count > positions.length - Progression.SLACK - size) {
            grow(count);
        }
        size += (int) count;
        return size - (int) count;
    }

    private void grow(long count) {
        Elements.checkRoom(size, count);
        int capacity = Math.clamp(2L * positions.length, size + (int) count, ColumnBuilder.MOST_CHUNK_ROWS)
                + Progression.SLACK;
        memory.reserve((long) Integer.BYTES * (capacity - positions.length));
        positions = Arrays.copyOf(positions, capacity);
    }

    /// The array changes as room is claimed.
    int[] positions() {
        return positions;
    }

    int size() {
        return size;
    }

    void add(int position) {
        int at = claim(1);
        positions[at] = position;
    }

    /// Adds `count` positions from `first` on, each `step` after the last.
    void add(int first, int step, long count) {
        int at = claim(count);
        Progression.write(first, step, (int) count, positions, at);
    }

    /// Drops the positions from an index on.
    void truncate(int end) {
        size = end;
    }

    /// Makes a row of `out` the list of the positions that were added since the last.
    void endList(Vec out, int row) {
        out.longs()[row] = Vec.span(listStart, size - listStart);
        listStart = size;
    }

    /// Gives the lists their elements, and starts anew.
    void finish(Elements source, Vec out) {
        values.ensureCapacity(size);
        out.elements().pointAt(picker.load(source, positions, size, values));
        size = 0;
        listStart = 0;
    }

    /// A body that uses these picks.
    VectorBody in(VectorBody body) {
        return body.holding(() -> values.heapBytes() + picker.heapBytes());
    }
}
