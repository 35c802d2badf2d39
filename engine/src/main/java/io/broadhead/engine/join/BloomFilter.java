package io.broadhead.engine.join;

import io.broadhead.engine.column.Bounds;
import io.broadhead.engine.column.WordReader;
import io.broadhead.engine.filter.WordTest;
import io.broadhead.engine.schedule.Context;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/// A set of words that may hold others too. Each sets three bits of one element, so a test misses the cache
/// once.
record BloomFilter(long least, long greatest, long[] bits) implements WordTest {
    private static final int WORDS_PER_ELEMENT = 4;
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;

    static BloomFilter of(HeldRows column, Bounds bounds, Context context) {
        int length = 2 * Integer.highestOneBit(column.rows() / WORDS_PER_ELEMENT + 1);
        context.memory().reserve((long) Long.BYTES * length);
        long[] bits = new long[length];
        int shift = Long.numberOfLeadingZeros(length - 1L);
        WordReader reader = new WordReader();
        column.read(
                () -> (keys, count, _) -> {
                    long[] words = reader.of(keys[0], count);
                    for (int i = 0; i < count; i++) {
                        long hash = hash(words[i]);
                        bits[(int) (hash >>> shift)] |= pattern(hash);
                    }
                },
                context.onOneThread());
        return new BloomFilter(bounds.least(), bounds.greatest(), bits);
    }

    private static long hash(long word) {
        return (Math.unsignedMultiplyHigh(word, GOLDEN) ^ (word * GOLDEN)) * GOLDEN;
    }

    private static long pattern(long hash) {
        return 1L << (hash >>> 16) | 1L << (hash >>> 22) | 1L << (hash >>> 28);
    }

    @Override
    public int select(long[] words, int count, int[] rows) {
        int shift = Long.numberOfLeadingZeros(bits.length - 1L);
        int found = 0;
        for (int i = 0; i < count; i++) {
            long hash = hash(words[i]);
            long missing = pattern(hash) & ~bits[(int) (hash >>> shift)];
            rows[found] = i;
            found += Long.numberOfLeadingZeros(missing) >>> 6;
        }
        return found;
    }

    @Override
    public int selectFew(MemorySegment words, int count, int[] rows) {
        int shift = Long.numberOfLeadingZeros(bits.length - 1L);
        int found = 0;
        for (int i = 0; i < count; i++) {
            long hash = hash(words.getAtIndex(ValueLayout.JAVA_LONG_UNALIGNED, i));
            if ((pattern(hash) & ~bits[(int) (hash >>> shift)]) == 0) {
                rows[found++] = i;
            }
        }
        return found;
    }
}
