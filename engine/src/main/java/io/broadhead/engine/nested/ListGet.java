package io.broadhead.engine.nested;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;

/// One element of each list. Only that one is loaded.
final class ListGet implements VectorBody {
    private final boolean strict;
    private final Vec found;
    private final int[] positions = new int[Batch.MAX_ROWS];
    private final int[] places = new int[Batch.MAX_ROWS];

    ListGet(DataType element, boolean strict) {
        this.strict = strict;
        this.found = new Vec(element, 1);
    }

    @Override
    public void apply(Vec[] arguments, int count, Vec out, Failures failures) {
        long[] spans = arguments[0].longs();
        int present = 0;
        for (int row = 0; row < count; row++) {
            int size = Vec.length(spans[row]);
            long index = arguments[1].longs()[row];
            long fromStart = index < 0 ? index + size : index;
            boolean inside = fromStart >= 0 && fromStart < size;
            places[row] = inside ? present : -1;
            if (inside) {
                positions[present++] = Vec.offset(spans[row]) + (int) fromStart;
            } else if (strict) {
                failures.fail(
                        row,
                        () -> "a list of " + size + " elements has none at the index " + index
                                + "; get(index, true) gives null there");
            }
        }
        found.ensureCapacity(present);
        out.gatherOrNull(arguments[0].elements().load(positions, present, found), places, count);
    }
}
