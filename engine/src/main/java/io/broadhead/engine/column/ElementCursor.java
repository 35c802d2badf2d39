package io.broadhead.engine.column;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.DataType;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/// Walks the elements of some lists in order, a batch at a time, so that a list of any length takes little
/// heap. Nothing is worked out for each element until it is asked for.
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
    private boolean ownersCurrent;
    private @Nullable Elements source;
    private long[] picked = {};
    private long[] spans = picked;
    private int count;

    /// The current elements are those of the lists from the first up to the end, less some at either end.
    private int firstList;

    private int endList;
    private int skipped;
    private int left;
    private int size;

    /// Where the current elements start if they lie side by side, and else -1.
    private int origin;

    public ElementCursor(DataType elementType) {
        values = new Vec(elementType, 1);
    }

    /// How many elements the lists at `rows` have, or the first `count` lists if that is null.
    public static long total(Vec lists, int @Nullable [] rows, int count) {
        long[] spans = lists.longs();
        long total = 0;
        for (int i = 0; i < count; i++) {
            total += spans[rows == null ? i : rows[i]] & Integer.MAX_VALUE;
        }
        return total;
    }

    /// Starts on the lists at `rows`, or on the first `count` if that is null.
    public void start(Vec lists, int @Nullable [] rows, int listCount) {
        source = lists.elements();
        spans = lists.longs();
        if (rows != null) {
            picked = picked.length < listCount ? new long[listCount] : picked;
            for (int i = 0; i < listCount; i++) {
                picked[i] = spans[rows[i]];
            }
            spans = picked;
        }
        count = listCount;
        endList = 0;
        left = 0;
    }

    /// Moves to the next elements, and says whether there are any.
    public boolean next() {
        long[] lists = spans;
        int list = left > 0 ? endList - 1 : endList;
        while (list < count && Vec.length(lists[list]) == 0) {
            list++;
        }
        if (list == count) {
            size = 0;
            return false;
        }
        firstList = list;
        skipped = left > 0 ? Vec.length(lists[list]) - left : 0;
        int first = Vec.offset(lists[list]) + skipped;
        int filled = -skipped;
        int gaps = 0;
        for (int end = count; list < end && filled < Batch.MAX_ROWS; list++) {
            gaps |= Elements.gap(lists[list], first + filled);
            filled += Vec.length(lists[list]);
        }
        endList = list;
        size = Math.min(filled, Batch.MAX_ROWS);
        left = filled - size;
        origin = gaps == 0 ? first : -1;
        ownersCurrent = false;
        return true;
    }

    public int size() {
        return size;
    }

    /// Loads the current elements. The vector is the cursor's own.
    public Vec values() {
        values.ensureCapacity(room(values.capacity()));
        if (origin >= 0) {
            return requireNonNull(source).loadRun(origin, size, values);
        }
        positions = withRoom(positions);
        for (int list = firstList, at = 0, skip = skipped; list < endList; list++, skip = 0) {
            int run = Math.min(Vec.length(spans[list]) - skip, size - at);
            Progression.write(Vec.offset(spans[list]) + skip, 1, run, positions, at);
            at += run;
        }
        return requireNonNull(source).load(positions, size, values);
    }

    /// The current elements where they lie, if they are 64-bit values side by side of which none is null.
    public @Nullable MemorySegment storedWords() {
        return origin >= 0 && values.layout() == Layout.LONG
                ? requireNonNull(source).storedRun(origin, size)
                : null;
    }

    /// For each current element, which of the walked lists it is in, counting from 0.
    public int[] owners() {
        if (!ownersCurrent) {
            owners = withRoom(owners);
            for (int list = firstList, at = 0, skip = skipped; list < endList; list++, skip = 0) {
                int run = Math.min(Vec.length(spans[list]) - skip, size - at);
                Progression.write(list, 0, run, owners, at);
                at += run;
            }
            ownersCurrent = true;
        }
        return owners;
    }

    private int[] withRoom(int[] array) {
        int held = array.length - Progression.SLACK;
        return held < size ? new int[room(held) + Progression.SLACK] : array;
    }

    private int room(int held) {
        return held < size ? Math.clamp(2L * held, size, Batch.MAX_ROWS) : held;
    }
}
