package io.broadhead.engine.window;

import org.jspecify.annotations.Nullable;

/// Picks the first or last row of each window, or with `skipsNulls` the first or last that holds a value.
final class Ends implements Kernel {
    private final boolean last;

    /// For each index, the nearest on the inner side that holds a value; or null if that is the index itself.
    private final int @Nullable [] nearest;

    Ends(Operand column, boolean last, boolean skipsNulls) {
        this.last = last;
        this.nearest = skipsNulls && column.hasNulls() ? nearestValues(column, last) : null;
    }

    private static int[] nearestValues(Operand column, boolean earlier) {
        column.memory().reserve((long) Integer.BYTES * column.size());
        int[] nearest = new int[column.size()];
        int found = earlier ? -1 : nearest.length;
        for (int i = 0; i < nearest.length; i++) {
            int index = earlier ? i : nearest.length - 1 - i;
            found = column.isValid(index) ? index : found;
            nearest[index] = found;
        }
        return nearest;
    }

    @Override
    public void fill(Cells cells) {
        for (int i = 0; i < cells.size; i++) {
            int low = cells.lows[i];
            int high = cells.highs[i];
            int index = last ? high - 1 : low;
            index = nearest == null || low == high ? index : nearest[index];
            cells.words[i] = index;
            cells.nulls[i] |= index < low || index >= high;
        }
    }
}
