package io.broadhead.engine.join;

import io.broadhead.engine.column.Bounds;
import io.broadhead.engine.column.WordReader;
import io.broadhead.engine.filter.WordTest;
import io.broadhead.engine.schedule.Context;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/// A set of words that lie close together, as a bitmap.
record WordSet(long least, long greatest, long[] bits) implements WordTest {
    private static final long MOST_BITS = 1L << 31;

    /// The values of a column, if a bitmap of them costs less than hashing would. A null adds nothing.
    ///
    /// @param probes about how many words will be looked up
    static Optional<WordSet> of(HeldRows column, Bounds bounds, long probes, Context context) {
        long span = bounds.greatest() - bounds.least();
        if (Long.compareUnsigned(span, Math.min(MOST_BITS, 128L * column.rows() + 4 * Math.min(probes, 1 << 23) + 1024))
                >= 0) {
            return Optional.empty();
        }
        // The last word stays empty, for words outside the bounds to land on.
        int length = (int) (span >>> 6) + 2;
        Queue<long[]> parts = new ConcurrentLinkedQueue<>();
        boolean shares = column.rows() > 4L * length;
        column.read(
                () -> {
                    context.memory().reserve((long) Long.BYTES * length);
                    long[] part = new long[length];
                    parts.add(part);
                    WordReader reader = new WordReader();
                    return (keys, count, _) ->
                            add(reader.of(keys[0], count), keys[0].validity(), count, bounds.least(), part);
                },
                shares ? context : context.onOneThread());
        long[] bits = parts.isEmpty() ? new long[length] : parts.remove();
        for (long[] part : parts) {
            for (int i = 0; i < length; i++) {
                bits[i] |= part[i];
            }
        }
        return Optional.of(new WordSet(bounds.least(), bounds.greatest(), bits));
    }

    private static void add(long[] words, byte @Nullable [] valid, int count, long least, long[] bits) {
        for (int i = 0; i < count; i++) {
            if (valid == null || valid[i] != 0) {
                long place = words[i] - least;
                bits[(int) (place >>> 6)] |= 1L << place;
            }
        }
    }

    /// The index of the element that holds the bit at a distance from the least word, given the last index.
    static int element(long place, int last) {
        long index = place >>> 6;
        long past = index - last;
        return (int) (last + (past & past >> 63));
    }

    @Override
    public int select(long[] words, int count, int[] rows) {
        int last = bits.length - 1;
        int found = 0;
        for (int i = 0; i < count; i++) {
            long place = words[i] - least;
            rows[found] = i;
            found += (int) (bits[element(place, last)] >>> place) & 1;
        }
        return found;
    }

    @Override
    public int selectFew(MemorySegment words, int count, int[] rows) {
        long[] set = bits;
        long first = least;
        int found = 0;
        for (int i = 0; i < count; i++) {
            long place = words.getAtIndex(ValueLayout.JAVA_LONG_UNALIGNED, i) - first;
            long element = place >>> 6;
            if (element < set.length && (set[(int) element] >>> place & 1) != 0) {
                rows[found++] = i;
            }
        }
        return found;
    }
}
