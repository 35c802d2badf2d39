package io.broadhead.io.parquet.write;

import io.broadhead.expr.LimitException;
import java.util.Arrays;

/// A page's levels or dictionary codes, before they are packed.
final class Numbers {
    private static final int MOST = 1 << 30;

    private int[] array = {};
    private int size;

    int size() {
        return size;
    }

    /// The array whose first [#size] numbers were added. It changes as it grows.
    int[] array() {
        return array;
    }

    boolean ascends() {
        int next = 1;
        while (next < size && array[next] >= array[next - 1]) {
            next++;
        }
        return next >= size;
    }

    void clear() {
        size = 0;
    }

    void add(int[] numbers, int count) {
        makeRoom(size + count);
        System.arraycopy(numbers, 0, array, size, count);
        size += count;
    }

    /// Repeats a number until there are `total`.
    void fillTo(int total, int number) {
        makeRoom(total);
        Arrays.fill(array, size, total, number);
        size = total;
    }

    private void makeRoom(int total) {
        if (total > array.length) {
            if (total > MOST) {
                throw new LimitException("one Parquet page, and so one row, may hold " + MOST + " values of a column");
            }
            array = Arrays.copyOf(array, Math.clamp(2L * array.length, total, MOST));
        }
    }

    long heapBytes() {
        return (long) Integer.BYTES * array.length;
    }
}
