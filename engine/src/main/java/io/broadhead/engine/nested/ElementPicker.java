package io.broadhead.engine.nested;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;

/// Picks elements of lists by their index, and loads no others.
public final class ElementPicker {
    private final Vec found;
    private final int[] positions = new int[Batch.MAX_ROWS];
    private final int[] places = new int[Batch.MAX_ROWS];

    public ElementPicker(DataType element) {
        found = new Vec(element, 1);
    }

    /// Makes row `i` the element `indices[i]` of the list `rows[i]`, or null if it has none. A negative index
    /// counts from the end. `out` is valid until the next call.
    public Vec pick(Vec lists, int[] rows, long[] indices, int count, Vec out) {
        int present = 0;
        for (int i = 0; i < count; i++) {
            long span = lists.longs()[rows[i]];
            long index = indices[i] < 0 ? indices[i] + Vec.length(span) : indices[i];
            boolean inside = index >= 0 && index < Vec.length(span);
            places[i] = inside ? present : -1;
            if (inside) {
                positions[present++] = Vec.offset(span) + (int) index;
            }
        }
        if (present == count) {
            return lists.elements().load(positions, count, out);
        }
        found.ensureCapacity(present);
        return out.gatherOrNull(lists.elements().load(positions, present, found), places, count);
    }

    /// The body of `list_element`, or with `strict` of `list_get`.
    VectorBody asBody(boolean strict) {
        return (arguments, count, out, failures) -> {
            pick(arguments[0], Vec.firstRows(count), arguments[1].longs(), count, out);
            for (int row = 0; strict && row < count; row++) {
                if (places[row] < 0) {
                    int size = Vec.length(arguments[0].longs()[row]);
                    long index = arguments[1].longs()[row];
                    failures.fail(
                            row,
                            () -> "a list of " + size + " elements has none at the index " + index
                                    + "; get(index, true) gives null there");
                }
            }
        };
    }
}
