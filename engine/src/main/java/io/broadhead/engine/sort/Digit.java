package io.broadhead.engine.sort;

import java.util.Arrays;

/// Some bits of how far a word lies above `base`.
record Digit(long base, int shift, int bits) {
    int of(long word) {
        return (int) ((word - base) >>> shift) & ((1 << bits) - 1);
    }

    /// Sets the first `2^bits` counts to how many words have each digit.
    void count(long[] words, int from, int to, int[] counts) {
        Arrays.fill(counts, 0, 1 << bits, 0);
        for (int i = from; i < to; i++) {
            counts[of(words[i])]++;
        }
    }

    /// Moves each item to the position that `next` has for its digit, and advances that.
    void scatter(Items source, int from, int to, int[] next, Items target) {
        long[] words = source.words();
        int[] rows = source.rows();
        long[] wordsOut = target.words();
        int[] rowsOut = target.rows();
        if (!source.hasRows()) {
            for (int i = from; i < to; i++) {
                wordsOut[next[of(words[i])]++] = words[i];
            }
            return;
        }
        for (int i = from; i < to; i++) {
            long word = words[i];
            int at = next[of(word)]++;
            wordsOut[at] = word;
            rowsOut[at] = rows[i];
        }
    }
}
