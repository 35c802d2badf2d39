package io.broadhead.engine.nested;

/// Sorts indices stably by the values of a [ValueOrder], since the JDK sorts only boxed integers by a comparator.
final class IndexSort {
    private static final int MOST_UNMERGED = 16;

    private final long[] keys = new long[MOST_UNMERGED];
    private final int[] places = new int[MOST_UNMERGED];
    private final boolean descending;
    private int[] spare = new int[MOST_UNMERGED];

    IndexSort(boolean descending) {
        this.descending = descending;
    }

    /// Sorts those from `from` up to `to`, none of whose values is null.
    void sort(int[] indices, int from, int to, ValueOrder order) {
        if (to - from > MOST_UNMERGED) {
            merge(indices, from, to, order);
        } else if (order.words() instanceof long[] words) {
            place(indices, from, to - from, words);
        } else {
            insert(indices, from, to, order);
        }
    }

    private boolean precedes(int a, int b, ValueOrder order) {
        return (descending ? order.compare(b, a) : order.compare(a, b)) < 0;
    }

    /// Counts the words that belong before each. Unlike inserting, that has no branch on a value.
    private void place(int[] indices, int from, int count, long[] words) {
        long flip = descending ? -1 : 0;
        for (int i = 0; i < count; i++) {
            spare[i] = indices[from + i];
            places[i] = i;
            keys[i] = words[spare[i]] ^ flip;
        }
        for (int i = 0; i < count; i++) {
            long key = keys[i];
            int before = places[i];
            for (int j = i + 1; j < count; j++) {
                int less = WordSort.less(keys[j], key);
                before += less;
                places[j] -= less;
            }
            indices[from + before] = spare[i];
        }
    }

    private void insert(int[] indices, int from, int to, ValueOrder order) {
        for (int i = from + 1; i < to; i++) {
            int moved = indices[i];
            int at = i;
            for (; at > from && precedes(moved, indices[at - 1], order); at--) {
                indices[at] = indices[at - 1];
            }
            indices[at] = moved;
        }
    }

    private void merge(int[] indices, int from, int to, ValueOrder order) {
        int middle = (from + to) >>> 1;
        sort(indices, from, middle, order);
        sort(indices, middle, to, order);
        int half = middle - from;
        spare = spare.length < half ? new int[half] : spare;
        System.arraycopy(indices, from, spare, 0, half);
        for (int left = 0, right = middle, at = from; left < half; at++) {
            indices[at] = right < to && precedes(indices[right], spare[left], order) ? indices[right++] : spare[left++];
        }
    }

    long heapBytes() {
        return (long) Integer.BYTES * spare.length;
    }
}
