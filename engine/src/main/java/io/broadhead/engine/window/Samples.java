package io.broadhead.engine.window;

import io.broadhead.lazy.step.WindowOp;
import org.jspecify.annotations.Nullable;

/// Counts the values in each window, and makes the result null where they are too few.
final class Samples implements Kernel {
    private final Operand values;
    private final WindowOp.Rolling op;

    /// How many values come before each index, if some are null.
    private final int @Nullable [] before;

    Samples(WindowOp.Rolling op, Operand values) {
        this.values = values;
        this.op = op;
        this.before = values.hasNulls() ? prefixCounts(values) : null;
    }

    private static int[] prefixCounts(Operand values) {
        values.memory().reserve((long) Integer.BYTES * values.size());
        int[] counts = new int[values.size() + 1];
        for (int i = 0; i < values.size(); i++) {
            counts[i + 1] = counts[i] + (values.isValid(i) ? 1 : 0);
        }
        return counts;
    }

    @Override
    public void fill(Cells cells) {
        long fewest = op.minSamples();
        int[] counts = cells.counts;
        int[] lows = cells.lows;
        int[] highs = cells.highs;
        int least = Integer.MAX_VALUE;
        for (int i = 0, size = cells.size; i < size; i++) {
            counts[i] = before == null ? highs[i] - lows[i] : before[highs[i]] - before[lows[i]];
            least = Math.min(least, counts[i]);
        }
        for (int i = 0; least < fewest && i < cells.size; i++) {
            cells.nulls[i] = counts[i] < fewest;
        }
        for (int i = 0; before != null && op.keepsNulls() && i < cells.size; i++) {
            cells.nulls[i] |= !values.isValid(cells.first + i);
        }
    }
}
