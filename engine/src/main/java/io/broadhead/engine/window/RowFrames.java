package io.broadhead.engine.window;

import io.broadhead.lazy.step.Frame;

/// Gives each index the window that lies at fixed distances from it, within its partition.
record RowFrames(Frame.Rows frame) implements Kernel {
    @Override
    public void fill(Cells cells) {
        int low = cells.first - frame.before();
        int high = cells.first + frame.after() + 1;
        for (int i = 0; i < cells.size; i++) {
            cells.lows[i] = Math.max(Math.min(low + i, cells.ends[i]), cells.starts[i]);
            cells.highs[i] = Math.max(Math.min(high + i, cells.ends[i]), cells.starts[i]);
        }
    }
}
