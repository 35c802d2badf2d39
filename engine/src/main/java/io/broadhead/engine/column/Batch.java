package io.broadhead.engine.column;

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
    }

    private final Loader loader;
    private final IntToLongFunction sourceRows;
    private final @Nullable Vec[] loaded;
    private int[] selection = {};
    private boolean narrowed;
    private int size;

    /// `sourceRows` gives the source's row at each position of the current batch.
    public Batch(int columns, Loader loader, IntToLongFunction sourceRows) {
        this.loader = loader;
        this.sourceRows = sourceRows;
        this.loaded = new Vec[columns];
    }

    /// Starts on the loader's next `rows` rows, all selected.
    public void reset(int rows) {
        size = rows;
        narrowed = false;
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
            vec = loader.load(index, narrowed ? selection : null, size);
            loaded[index] = vec;
        }
        return vec;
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
        size = count;
        Arrays.fill(loaded, null);
    }

    /// Where a selected row stands in the pipeline's source.
    public long sourceRow(int row) {
        return sourceRows.applyAsLong(narrowed ? selection[row] : row);
    }
}
