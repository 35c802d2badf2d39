package io.broadhead.engine.nested;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Elements;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import org.jspecify.annotations.Nullable;

/// Picks elements of lists by their index, and loads no others.
public final class ElementPicker {
    private final Vec found;
    private final int[] wanted = new int[Batch.MAX_ROWS];
    private int[] present = {};
    private int[] places = {};

    public ElementPicker(DataType element) {
        found = new Vec(element, 1);
    }

    /// The position of a list's element, or -1 if it has none. A negative index counts from the end.
    static int position(long span, long index) {
        long forwards = index + (Vec.length(span) & index >> 63);
        return (Vec.offset(span) + (int) forwards) | (int) ((forwards | (Vec.length(span) - 1 - forwards)) >> 63);
    }

    static String absence(long span, long index) {
        return "a list of " + Vec.length(span) + " elements has none at the index " + index;
    }

    /// Makes row `i` the element `indices[i]` of the list `rows[i]`, or null if it has none. `out` is valid until the
    /// next call.
    public Vec pick(Vec lists, int[] rows, long[] indices, int count, Vec out) {
        long[] spans = lists.longs();
        int[] positions = wanted;
        for (int i = 0; i < count; i++) {
            positions[i] = position(spans[rows[i]], indices[i]);
        }
        return load(lists.elements(), wanted, count, out);
    }

    /// Makes row `i` the element at `positions[i]`, or null if that is negative.
    Vec load(Elements source, int[] positions, int count, Vec out) {
        int signs = 0;
        for (int i = 0; i < count; i++) {
            signs |= positions[i];
        }
        if (signs >= 0) {
            return source.load(positions, count, out);
        }
        if (places.length < count) {
            places = new int[count];
            present = new int[count];
        }
        int size = 0;
        for (int i = 0; i < count; i++) {
            int absent = positions[i] >> 31;
            places[i] = size | absent;
            present[size] = positions[i];
            size += 1 + absent;
        }
        found.ensureCapacity(size);
        return out.gatherOrNull(source.load(present, size, found), places, count);
    }

    /// The body of `list_element`, or with `strict` of `list_get`.
    VectorBody asBody(boolean strict) {
        return (arguments, count, out, failures) -> {
            pick(arguments[0], Vec.firstRows(count), arguments[1].longs(), count, out);
            boolean suspect = strict && out.validity() != null && lacksAny(arguments[0].validity(), count);
            for (int row = 0; suspect && row < count; row++) {
                if (wanted[row] < 0 && !arguments[0].isNull(row)) {
                    long span = arguments[0].longs()[row];
                    long index = arguments[1].longs()[row];
                    failures.fail(row, () -> absence(span, index) + "; get(index, true) gives null there");
                }
            }
        };
    }

    /// Whether a list that is not null lacked the element that was last picked.
    private boolean lacksAny(byte @Nullable [] valid, int count) {
        int[] positions = wanted;
        int signs = 0;
        for (int row = 0; row < count; row++) {
            signs |= valid == null ? positions[row] : positions[row] & -valid[row];
        }
        return signs < 0;
    }

    long heapBytes() {
        return found.heapBytes() + 2L * Integer.BYTES * places.length;
    }
}
