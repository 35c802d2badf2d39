package io.broadhead.engine.join;

import io.broadhead.engine.memory.MemoryBudget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Finds the next word that reaches a limit, in time logarithmic in the distance to it.
final class MaxTree {
    private static final int BITS = 4;
    private static final int FAN_OUT = 1 << BITS;

    /// The words, then the greatest of each run of [#FAN_OUT] in the level before.
    private final long[][] levels;

    MaxTree(long[] words, MemoryBudget memory) {
        memory.reserve(Long.BYTES * (words.length / (FAN_OUT - 1L)));
        List<long[]> all = new ArrayList<>(List.of(words));
        while (all.getLast().length > FAN_OUT) {
            long[] below = all.getLast();
            long[] level = new long[Math.ceilDiv(below.length, FAN_OUT)];
            Arrays.fill(level, Long.MIN_VALUE);
            for (int i = 0; i < below.length; i++) {
                level[i >>> BITS] = Math.max(level[i >>> BITS], below[i]);
            }
            all.add(level);
        }
        this.levels = all.toArray(long[][]::new);
    }

    /// The first place from `from` on whose word is at least `limit`, or else the number of words.
    int firstAtLeast(long limit, int from) {
        int level = 0;
        int at = from;
        while (at < levels[level].length) {
            if (levels[level][at] < limit) {
                at++;
                if (at % FAN_OUT == 0 && level + 1 < levels.length) {
                    level++;
                    at >>>= BITS;
                }
            } else if (level == 0) {
                return at;
            } else {
                level--;
                at <<= BITS;
            }
        }
        return levels[0].length;
    }
}
