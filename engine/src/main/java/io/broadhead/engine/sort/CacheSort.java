package io.broadhead.engine.sort;

import java.util.Arrays;

/// Stably sorts items that fit the cache, on one thread.
///
/// Two counting passes order them by a few more leading bits than their number has. That leaves few out of
/// place, and
/// those are sorted in the same way by the bits below.
final class CacheSort {
    static final int MOST_ITEMS = 1 << 16;

    private static final int MOST_TO_INSERT = 20;
    private static final int MOST_DIGIT_BITS = 11;
    private static final int SPARE_BITS = 3;

    private final Items scratch;
    private final int[] next;

    /// It sorts as many items as `scratch` holds, which have rows if that has.
    CacheSort(Items scratch) {
        this.scratch = scratch;
        this.next = new int[1 << Math.min(MOST_DIGIT_BITS, Extent.bitsOf(scratch.words().length) + SPARE_BITS)];
    }

    /// Leaves the sorted items at the same positions of `target`, which may be `source`.
    void sort(Items source, Items target, int from, int to) {
        int count = to - from;
        if (count <= MOST_TO_INSERT) {
            source.copy(from, target, from, count);
            if (target.hasRows()) {
                insert(target.words(), target.rows(), from, to);
            } else {
                Arrays.sort(target.words(), from, to);
            }
            return;
        }
        Extent extent = Extent.of(source.words(), from, to);
        if (extent.sorted()) {
            source.copy(from, target, from, count);
            return;
        }
        int bits = Math.min(extent.bits(), Extent.bitsOf(count) + SPARE_BITS);
        int shift = extent.bits() - bits;
        int low = bits <= Math.min(MOST_DIGIT_BITS, Extent.bitsOf(count) + 1) ? bits : bits / 2;
        pass(new Digit(extent.least(), shift, low), source, from, count, scratch, 0);
        if (low == bits) {
            scratch.copy(0, target, from, count);
        } else {
            pass(new Digit(extent.least(), shift + low, bits - low), scratch, 0, count, target, from);
        }
        if (shift > 0) {
            settle(target, from, to, extent.least(), shift);
        }
    }

    private void pass(Digit digit, Items source, int from, int count, Items target, int to) {
        digit.count(source.words(), from, from + count, next);
        for (int value = 0, start = to; value < 1 << digit.bits(); value++) {
            int size = next[value];
            next[value] = start;
            start += size;
        }
        digit.scatter(source, from, from + count, next, target);
    }

    /// Sorts each run of equal leading bits in which a word is less than the one before it.
    private void settle(Items items, int from, int to, long base, int shift) {
        long[] words = items.words();
        for (int at = descent(words, from + 1, to); at < to; ) {
            long leading = (words[at] - base) >>> shift;
            int start = at - 1;
            while (start > from && (words[start - 1] - base) >>> shift == leading) {
                start--;
            }
            int end = at + 1;
            while (end < to && (words[end] - base) >>> shift == leading) {
                end++;
            }
            sort(items, items, start, end);
            at = descent(words, end, to);
        }
    }

    private static int descent(long[] words, int from, int to) {
        for (int i = from; i < to; i++) {
            if (words[i] < words[i - 1]) {
                return i;
            }
        }
        return to;
    }

    private static void insert(long[] words, int[] rows, int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long word = words[i];
            int row = rows[i];
            int at = i;
            for (; at > from && words[at - 1] > word; at--) {
                words[at] = words[at - 1];
                rows[at] = rows[at - 1];
            }
            words[at] = word;
            rows[at] = row;
        }
    }
}
