package io.broadhead.engine.column;

import io.broadhead.expr.DataType;
import java.util.Arrays;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/// The rows that a worker has in hand: few enough to stay in cache.
///
/// Filters narrow its selection, and a column is loaded only when it is asked for, and only for the rows still
/// selected. So every vector is dense, and operators know nothing of selections.
public final class Batch {
    public static final int MAX_ROWS = 2048;

    /// Supplies the columns of the current batch.
    public interface Loader {
        /// A column's values at the increasing positions `rows`, or at the first `count` positions if that is
        /// null.
        ///
        /// For one batch it may be called never, or again with fewer rows. The vector is only read, and need
        /// stay valid only until the next call for its column.
        Vec load(int column, int @Nullable [] rows, int count);

        /// The batch's 64-bit values or string views of a column, if they lie side by side off the heap.
        default @Nullable StoredWords inPlace(int column) {
            return null;
        }

        /// A number of bits that the magnitude of each of the batch's 64-bit words of a column fits in.
        default int magnitude(int column) {
            return Long.SIZE;
        }
    }

    private final Loader loader;
    private final IntToLongFunction sourceRows;
    private final @Nullable Vec[] loaded;
    private int[] selection = {};
    private boolean narrowed;

    /// While most rows are selected, in long runs, a column is loaded whole and the runs are copied out of it.
    private boolean inRuns;

    private final Runs runs = new Runs();
    private final @Nullable Vec[] whole;
    private final @Nullable Vec[] packed;
    private final @Nullable Vec[] picked;
    private int[] positions = {};
    private int wholeSize;
    private @Nullable Batch unfiltered;
    private int size;

    /// `sourceRows` gives the source's row at each position of the current batch.
    public Batch(int columns, Loader loader, IntToLongFunction sourceRows) {
        this.loader = loader;
        this.sourceRows = sourceRows;
        this.loaded = new Vec[columns];
        this.whole = new Vec[columns];
        this.packed = new Vec[columns];
        this.picked = new Vec[columns];
    }

    /// Starts on the loader's next `rows` rows, all selected.
    public void reset(int rows) {
        size = rows;
        wholeSize = rows;
        narrowed = false;
        inRuns = true;
        Arrays.fill(whole, null);
        Arrays.fill(loaded, null);
    }

    /// How many rows are selected.
    public int size() {
        return size;
    }

    /// A column's selected rows. The vector is valid until the batch next changes.
    public Vec column(int index) {
        Vec vec = loaded[index];
        if (vec == null) {
            vec = !narrowed ? whole(index) : inRuns ? packed(index) : loadOnly(index, selection, size);
            loaded[index] = vec;
        }
        return vec;
    }

    /// A column at some increasing indices of the selected rows, or at all if that is null, loading no others.
    ///
    /// The vector is valid until the batch changes or the column is asked for again.
    public Vec column(int index, int @Nullable [] rows, int count) {
        if (rows == null) {
            return column(index);
        }
        if (loaded[index] instanceof Vec all) {
            return room(picked, index, all.type(), count).gather(all, rows, count);
        }
        if (!narrowed) {
            return loadOnly(index, rows, count);
        }
        positions = positions.length < count ? new int[size] : positions;
        for (int i = 0; i < count; i++) {
            positions[i] = selection[rows[i]];
        }
        return loadOnly(index, positions, count);
    }

    private Vec loadOnly(int index, int[] rows, int count) {
        return whole[index] instanceof Vec all
                ? room(picked, index, all.type(), count).gather(all, rows, count)
                : loader.load(index, rows, count);
    }

    /// One of an array of vectors that are made when first needed, with room for `count` rows.
    public static Vec room(@Nullable Vec[] vectors, int index, DataType type, int count) {
        Vec vec = vectors[index];
        if (vec == null) {
            vec = new Vec(type, count);
            vectors[index] = vec;
        }
        if (vec.capacity() < count) {
            vec.ensureCapacity(Math.max(count, Math.min(2 * count, MAX_ROWS)));
        }
        return vec;
    }

    private Vec whole(int index) {
        Vec vec = whole[index];
        if (vec == null) {
            vec = loader.load(index, null, wholeSize);
            whole[index] = vec;
        }
        return vec;
    }

    private Vec packed(int index) {
        Vec all = whole(index);
        return room(packed, index, all.type(), size).gather(all, runs);
    }

    /// Keeps only the selected rows at these increasing indices.
    public void retain(int[] rows, int count) {
        if (count == size) {
            return;
        }
        if (narrowed) {
            int[] kept = selection;
            for (int i = 0; i < count; i++) {
                kept[i] = kept[rows[i]];
            }
        } else {
            selection = selection.length < count ? new int[size] : selection;
            System.arraycopy(rows, 0, selection, 0, count);
        }
        narrowed = true;
        inRuns = inRuns && count >= wholeSize / 4 * 3 && runs.find(selection, count);
        size = count;
        Arrays.fill(loaded, null);
    }

    /// Where a selected row stands in the pipeline's source. Past a join it is a negative number that only orders rows.
    public long sourceRow(int row) {
        return sourceRows.applyAsLong(position(row));
    }

    /// Where a selected row stood before any was dropped.
    public int position(int row) {
        return narrowed ? selection[row] : row;
    }

    /// A column's 64-bit values or string views where they lie, if no row is dropped and that spares loading them.
    public @Nullable StoredWords inPlace(int index) {
        return narrowed ? null : wholeInPlace(index);
    }

    private @Nullable StoredWords wholeInPlace(int index) {
        return whole[index] == null ? loader.inPlace(index) : null;
    }

    /// This batch with its dropped rows back in it, if they are so few that working on them costs less than leaving
    /// them out. It must not be narrowed.
    public @Nullable Batch unfiltered() {
        if (!narrowed || !inRuns) {
            return null;
        }
        if (unfiltered == null) {
            unfiltered = new Batch(
                    loaded.length,
                    new Loader() {
                        @Override
                        public Vec load(int column, int @Nullable [] rows, int count) {
                            return whole(column);
                        }

                        @Override
                        public @Nullable StoredWords inPlace(int column) {
                            return wholeInPlace(column);
                        }

                        @Override
                        public int magnitude(int column) {
                            return loader.magnitude(column);
                        }
                    },
                    sourceRows);
        }
        unfiltered.reset(wholeSize);
        return unfiltered;
    }

    /// Moves each selected row's value to its place in the [#unfiltered] batch, and gives the other rows `filler`.
    public void spread(int[] values, int filler, int[] out) {
        runs.spread(values, filler, out, wholeSize);
    }

    /// See [Loader#magnitude].
    public int magnitude(int index) {
        return loader.magnitude(index);
    }
}
