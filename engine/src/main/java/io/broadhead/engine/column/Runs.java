package io.broadhead.engine.column;

import java.util.Arrays;

/// A selection as runs of consecutive rows, which can be copied in bulk.
final class Runs {
    /// With shorter runs than this on average, gathering row by row is faster.
    private static final int ROWS_PER_RUN = 24;

    private static final int STRIDE = 32;

    private final int[] starts = new int[Batch.MAX_ROWS / ROWS_PER_RUN];
    private final int[] lengths = new int[starts.length];
    private int size;

    /// Finds the runs of `count` increasing rows, and says whether they are long enough to be of use.
    boolean find(int[] rows, int count) {
        size = 0;
        for (int first = 0; first < count; first += lengths[size++]) {
            if (size == count / ROWS_PER_RUN) {
                return false;
            }
            // A row is in the run while it lies as far from the run's first in value as in position.
            int last = first;
            while (last + STRIDE < count && rows[last + STRIDE] - rows[first] == last + STRIDE - first) {
                last += STRIDE;
            }
            for (int step = STRIDE / 2; step > 0; step >>= 1) {
                int probe = Math.min(last + step, count - 1);
                last = rows[probe] - rows[first] == probe - first ? probe : last;
            }
            starts[size] = rows[first];
            lengths[size] = last - first + 1;
        }
        return true;
    }

    /// Packs the selected elements of one array at the start of another of its type.
    void copy(Object from, Object to) {
        for (int run = 0, at = 0; run < size; at += lengths[run++]) {
            System.arraycopy(from, starts[run], to, at, lengths[run]);
        }
    }

    /// Undoes [#copy], and fills the gaps among the first `length` elements.
    void spread(int[] from, int filler, int[] to, int length) {
        int end = 0;
        for (int run = 0, at = 0; run < size; at += lengths[run++]) {
            Arrays.fill(to, end, starts[run], filler);
            System.arraycopy(from, at, to, starts[run], lengths[run]);
            end = starts[run] + lengths[run];
        }
        Arrays.fill(to, end, length, filler);
    }
}
