package io.broadhead.engine.window;

import io.broadhead.lazy.step.Frame;

/// Gives each index the window that lies at fixed distances from it, within its partition.
record RowFrames(Frame.Rows frame) implements Kernel {
    @Override
    public void fill(Cells cells) {
        int low = cells.first - frame.before();
        int high = cells.first + frame.after() + 1;
        int last = cells.size - 1;
        if (cells.starts[0] == cells.starts[last]
                && Math.min(low, high) >= cells.starts[0]
                && Math.max(low, high) + last <= cells.ends[0]) {
            // No window of this batch meets an end of its partition.
            count(cells.lows, low, cells.size);
            count(cells.highs, high, cells.size);
            return;
        }
        for (int i = 0; i < cells.size; i++) {
            cells.lows[i] = Math.max(Math.min(low + i, cells.ends[i]), cells.starts[i]);
            cells.highs[i] = Math.max(Math.min(high + i, cells.ends[i]), cells.starts[i]);
        }
    }

    private static void count(int[] out, int first, int size) {
        for (int i = 0; i < size; i++) {
            out[i] = first + i;
        }
    }
}
