package io.broadhead.engine.column;

import io.broadhead.expr.DataType;
import io.broadhead.expr.LimitException;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/// Where the elements of a [Vec]'s lists lie: in a column's stored child, in another vector, or in a vector
/// of its own. The first two are only pointed at, so moving such lists costs the same however long they
/// are.
public final class Elements {
    private final Vec own;
    private int end;
    private Vec held;
    private @Nullable Chunk stored;
    private @Nullable ElementCursor copier;

    Elements(DataType type) {
        own = new Vec(type, 1);
        held = own;
    }

    /// The chunk into which spans point, or null if they point into a vector.
    @Nullable
    Chunk stored() {
        return stored;
    }

    /// Makes spans point into a stored chunk.
    public void pointAt(Chunk child) {
        stored = child;
    }

    /// Makes spans point where another vector's do.
    public void borrow(Elements other) {
        stored = other.stored;
        held = other.held;
    }

    /// Starts a batch of lists whose elements are appended to [#own].
    void clear() {
        end = 0;
        own.clear();
        stored = null;
        held = own;
    }

    /// Claims room for more elements after [Vec#clearText], and gives the first one's row in [#own].
    public int claim(long count) {
        checkRoom(end, count);
        if (end + count > own.capacity()) {
            own.ensureCapacity(Math.clamp(2L * own.capacity(), end + (int) count, ColumnBuilder.MOST_CHUNK_ROWS));
        }
        stored = null;
        held = own;
        end += (int) count;
        return end - (int) count;
    }

    public Vec own() {
        return own;
    }

    /// Loads the elements at `positions`.
    public Vec load(int[] positions, int count, Vec out) {
        return stored == null ? out.gather(held, positions, count) : stored.load(0, positions, count, out);
    }

    /// The same, for the positions from `first` on.
    public Vec loadRun(int first, int count, Vec out) {
        return stored == null ? out.gather(held, first, count) : stored.load(first, null, count, out);
    }

    /// Copies the elements of some lists into [#own], one list after another, and gives the first one's row.
    public int append(Vec lists, int @Nullable [] rows, int count) {
        int first = claim(ElementCursor.total(lists, rows, count));
        copier = copier == null ? new ElementCursor(own.type()) : copier;
        int at = first;
        for (copier.start(lists, rows, count); copier.next(); at += copier.size()) {
            own.append(at, copier.values(), Vec.firstRows(copier.size()), copier.size());
        }
        return first;
    }

    /// Appends some rows of a vector to [#own].
    public void pick(Vec values, int[] rows, int count) {
        own.append(claim(count), values, rows, count);
    }

    /// Makes spans point into a vector.
    public void pointAt(Vec values) {
        stored = null;
        held = values;
    }

    /// Makes spans point into one field of the structs that another vector's do.
    public void borrowField(Elements structs, int field) {
        stored = structs.stored == null ? null : structs.stored.field(field);
        held = structs.held.field(field);
    }

    /// Checks that a batch of lists with `taken` elements can have `count` more.
    public static void checkRoom(int taken, long count) {
        if (count > ColumnBuilder.MOST_CHUNK_ROWS - taken) {
            throw new LimitException("one batch of lists may hold " + ColumnBuilder.MOST_CHUNK_ROWS + " elements");
        }
    }

    /// The vector into which spans point, or null if they point into a chunk.
    @Nullable
    Vec held() {
        return stored == null ? held : null;
    }

    /// The 64-bit values or the views from the position `first` on, where they lie off the heap; or null if they do
    /// not, or may be null.
    public @Nullable MemorySegment storedRun(int first, int count) {
        Layout layout = own.layout();
        if (stored == null
                || (layout != Layout.LONG && layout != Layout.VIEW)
                || stored.validity() != null
                || stored.codebook() != null
                || !stored.values().isNative()) {
            return null;
        }
        return stored.values().asSlice(layout.bytes((long) stored.offset() + first), layout.bytes(count));
    }

    /// Zero if a list is empty or starts at a position, and else some other number.
    public static int gap(long span, int position) {
        return (Vec.offset(span) - position) & (-Vec.length(span) >> 31);
    }
}
