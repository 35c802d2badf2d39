package io.broadhead.benchmarks.worker;

import io.broadhead.engine.memory.BufferPool;

/// Frees Broadhead's results between runs, as the peers free theirs. A frame's memory returns when it is collected.
///
/// Small results are left to pile up first, as they do in a program: a collection after each would take the place of
/// most warm-up runs, and leave every cache cold.
final class DroppedResults {
    private static final long MOST_BYTES = 16L << 20;

    /// What the tables take, at most.
    private long leastInUse = BufferPool.bytesInUse();

    /// Is made once the tables are loaded.
    DroppedResults() {
        System.gc();
    }

    void free() {
        long inUse = BufferPool.bytesInUse();
        if (inUse - leastInUse >= MOST_BYTES) {
            System.gc();
        }
        leastInUse = Math.min(leastInUse, inUse);
    }
}
