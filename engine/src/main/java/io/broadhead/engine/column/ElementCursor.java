package io.broadhead.engine.column;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.DataType;
import org.jspecify.annotations.Nullable;

/// Walks the elements of some lists in order, a batch at a time, so that a list of any length takes little
/// heap.
///
/// ```java
/// for (cursor.start(lists, null, count); cursor.next(); ) {
///     use(cursor.values(), cursor.owners(), cursor.size());
/// }
/// ```
public final class ElementCursor {
    private final Vec values;
    private int[] positions = {};
    private int[] owners = {};
    private @Nullable Vec lists;
    private int @Nullable [] rows;
    private int count;
    private int list;
    private int taken;
    private int size;
    private boolean consecutive;

    public ElementCursor(DataType elementType) {
        values = new Vec(elementType, 1);
    }

    /// How many elements the lists at `rows` have, or the first `count` lists if that is null.
    public static long total(Vec lists, int @Nullable [] rows, int count) {
        long total = 0;
        for (int i = 0; i < count; i++) {
            total += Vec.length(lists.longs()[rows == null ? i : rows[i]]);
        }
        return total;
    }

    /// Starts on the lists at `rows`, or on the first `count` if that is null.
    public void start(Vec source, int @Nullable [] picked, int listCount) {
        lists = source;
        rows = picked;
        count = listCount;
        list = 0;
        taken = 0;
        int room = positions.length == Batch.MAX_ROWS
                ? 0
                : (int) Math.min(Batch.MAX_ROWS, total(source, picked, listCount));
        if (room > positions.length) {
            positions = new int[room];
            owners = new int[room];
            values.ensureCapacity(room);
        }
    }

    /// Moves to the next elements, and says whether there are any.
    public boolean next() {
        long[] spans = requireNonNull(lists).longs();
        int filled = 0;
        consecutive = true;
        while (list < count && filled < positions.length) {
            long span = spans[rows == null ? list : rows[list]];
            int first = Vec.offset(span) + taken;
            int run = Math.min(Vec.length(span) - taken, positions.length - filled);
            consecutive &= run == 0 || filled == 0 || first == positions[filled - 1] + 1;
            for (int i = 0; i < run; i++) {
                positions[filled + i] = first + i;
                owners[filled + i] = list;
            }
            filled += run;
            taken += run;
            if (taken == Vec.length(span)) {
                list++;
                taken = 0;
            }
        }
        size = filled;
        return filled > 0;
    }

    public int size() {
        return size;
    }

    /// Loads the current elements. The vector is the cursor's own.
    public Vec values() {
        Elements source = requireNonNull(lists).elements();
        return consecutive ? source.loadRun(positions[0], size, values) : source.load(positions, size, values);
    }

    /// For each current element, which of the walked lists it is in, counting from 0.
    public int[] owners() {
        return owners;
    }

    /// For each current element, where it lies among its vector's [Elements].
    public int[] positions() {
        return positions;
    }
}
