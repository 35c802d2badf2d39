package io.broadhead.engine.join;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.StoredWords;
import io.broadhead.engine.column.Vec;
import org.jspecify.annotations.Nullable;

/// Presents pairs of a probing row and a held row as a batch, with the left's columns first. Columns are
/// gathered only when they are asked for, and only for the pairs that are still selected.
///
/// A pair has no row in any source. Its position is negative, and grows in the order of the result.
final class Pairs implements Batch.Loader {
    /// Leaves 23 bits for the morsel.
    private static final int POSITION_BITS = 40;

    private final HeldRows held;
    private final int firstHeld;
    private final int firstProbing;
    private final int heldColumns;
    private final Batch batch;
    private final @Nullable Vec[] vectors;
    private int[] picked = {};
    private @Nullable Batch probe;
    private int @Nullable [] probeRows;
    private int[] heldRows = {};
    private boolean padded;
    private long position;
    private long nextPosition;

    Pairs(Sides sides) {
        this.held = sides.held();
        this.heldColumns = held.table().columns().size();
        this.firstHeld = sides.holdsLeft() ? 0 : sides.probe().size();
        this.firstProbing = sides.holdsLeft() ? heldColumns : 0;
        this.vectors = new Vec[heldColumns + sides.probe().size()];
        this.batch = new Batch(vectors.length, this, row -> position + row);
    }

    void startMorsel(int morsel) {
        nextPosition = Long.MIN_VALUE + ((long) morsel << POSITION_BITS);
    }

    /// A batch that is valid while its arguments stay as they are.
    ///
    /// @param probing the probing batch's rows, or null for each in turn
    /// @param matches the held rows; -1 stands for nulls, if `withNulls` is set
    Batch of(Batch from, int @Nullable [] probing, int[] matches, int count, boolean withNulls) {
        probe = from;
        probeRows = probing;
        heldRows = matches;
        padded = withNulls;
        position = nextPosition;
        nextPosition += count;
        picked = picked.length < count ? new int[Math.min(2 * count, Batch.MAX_ROWS)] : picked;
        batch.reset(count);
        return batch;
    }

    private boolean isHeld(int column) {
        return column >= firstHeld && column < firstHeld + heldColumns;
    }

    @Override
    public Vec load(int column, int @Nullable [] rows, int count) {
        if (isHeld(column)) {
            return loadHeld(column, rows, count);
        }
        if (probeRows == null) {
            return requireNonNull(probe).column(column - firstProbing, rows, count);
        }
        Vec all = requireNonNull(probe).column(column - firstProbing);
        return Batch.room(vectors, column, all.type(), count).gather(all, pick(probeRows, rows, count), count);
    }

    private Vec loadHeld(int column, int @Nullable [] rows, int count) {
        Vec out = Batch.room(vectors, column, held.table().schema().dtypes().get(column - firstHeld), count);
        Chunk values = held.column(column - firstHeld);
        int[] matches = pick(heldRows, rows, count);
        if (!padded) {
            return values.load(0, matches, count, out);
        }
        int signs = 0;
        for (int i = 0; i < count; i++) {
            signs |= matches[i];
            picked[i] = Math.max(0, matches[i]);
        }
        values.load(0, picked, count, out);
        for (int i = 0; signs < 0 && i < count; i++) {
            if (heldRows[rows == null ? i : rows[i]] < 0) {
                out.setNull(i);
            }
        }
        return out;
    }

    private int[] pick(int[] all, int @Nullable [] rows, int count) {
        if (rows == null) {
            return all;
        }
        for (int i = 0; i < count; i++) {
            picked[i] = all[rows[i]];
        }
        return picked;
    }

    @Override
    public @Nullable StoredWords inPlace(int column) {
        return isHeld(column) || probeRows != null
                ? null
                : requireNonNull(probe).inPlace(column - firstProbing);
    }

    @Override
    public int magnitude(int column) {
        return isHeld(column) ? Long.SIZE : requireNonNull(probe).magnitude(column - firstProbing);
    }
}
