package io.broadhead.engine.nested;

import io.broadhead.engine.column.Progression;
import java.util.Arrays;

/// Sorts runs of signed words. Short ones take no branch on a value, which would be mispredicted every other time.
final class WordSort {
    private static final int BLOCK = Progression.SLACK;
    private static final int MOST_INSERTED = 48;

    private final long[] block = new long[BLOCK];

    /// 1 if `a` is less than `b`, and else 0: the sign of their difference, mended where it overflows.
    static int less(long a, long b) {
        long difference = a - b;
        return (int) ((difference ^ ((a ^ b) & (difference ^ a))) >>> 63);
    }

    /// Puts the words from `from` up to `to` in order, in the same places of another array. Both must have room for a
    /// block from `from` on, and the rest of that block in `out` is overwritten.
    void sort(long[] words, int from, int to, long[] out) {
        if (to - from > MOST_INSERTED) {
            System.arraycopy(words, from, out, from, to - from);
            Arrays.sort(out, from, to);
            return;
        }
        sortBlock(words, from, to - from, out);
        for (int end = from + BLOCK; end < to; end++) {
            long carried = words[end];
            for (int i = from; i < end; i++) {
                long word = out[i];
                out[i] = Math.min(word, carried);
                carried = Math.max(word, carried);
            }
            out[end] = carried;
        }
    }

    /// Batcher's network for eight. The greatest word stands in for those past the count.
    private void sortBlock(long[] words, int from, int count, long[] out) {
        long[] b = block;
        for (int i = 0; i < BLOCK; i++) {
            b[i] = Math.max(words[from + i], ((long) (i - count) >> 63) ^ Long.MAX_VALUE);
        }
        sortFour(b, 0);
        sortFour(b, 4);
        order(b, 0, 4);
        order(b, 1, 5);
        order(b, 2, 6);
        order(b, 3, 7);
        order(b, 2, 4);
        order(b, 3, 5);
        order(b, 1, 2);
        order(b, 3, 4);
        order(b, 5, 6);
        for (int i = 0; i < BLOCK; i++) {
            out[from + i] = b[i];
        }
    }

    private static void sortFour(long[] words, int at) {
        order(words, at, at + 1);
        order(words, at + 2, at + 3);
        order(words, at, at + 2);
        order(words, at + 1, at + 3);
        order(words, at + 1, at + 2);
    }

    private static void order(long[] words, int first, int second) {
        long a = words[first];
        long b = words[second];
        words[first] = Math.min(a, b);
        words[second] = Math.max(a, b);
    }
}
