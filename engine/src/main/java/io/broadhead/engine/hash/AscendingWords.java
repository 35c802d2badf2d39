package io.broadhead.engine.hash;

/// Numbers the distinct words of a sequence from 0 up, for as long as it never falls.
public final class AscendingWords {
    private long last = Long.MIN_VALUE;
    private int size;

    /// How many distinct words there have been.
    public int size() {
        return size;
    }

    public long last() {
        return last;
    }

    /// Numbers one or more words, into `ids` from `at` on. If any falls, it changes nothing and says false.
    public boolean number(long[] words, int count, int[] ids, int at) {
        long previous = last;
        for (int i = 0; i < count; previous = words[i++]) {
            if (words[i] < previous) {
                return false;
            }
        }
        previous = size == 0 ? ~words[0] : last;
        int id = size - 1;
        for (int i = 0; i < count; previous = words[i++]) {
            long change = words[i] ^ previous;
            id += (int) ((change | -change) >>> 63);
            ids[at + i] = id;
        }
        last = previous;
        size = id + 1;
        return true;
    }
}
