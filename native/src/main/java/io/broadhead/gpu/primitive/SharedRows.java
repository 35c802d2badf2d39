package io.broadhead.gpu.primitive;

import io.broadhead.gpu.runtime.Work;

/// Sizes a dispatch whose threads share the rows out, so that its threadgroups have few results to merge.
public final class SharedRows {
    /// Enough to fill a large GPU.
    private static final int MOST_GROUPS = 1024;

    private static final int FEWEST_ROWS_PER_GROUP = 16 * Work.GROUP_SIZE;

    private SharedRows() {}

    /// The threads of one whole threadgroup or more.
    public static int threads(int rows) {
        return Work.GROUP_SIZE * Math.clamp(Math.ceilDiv(rows, FEWEST_ROWS_PER_GROUP), 1, MOST_GROUPS);
    }
}
