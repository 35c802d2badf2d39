package io.broadhead.engine.join;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.memory.MemoryBudget;
import java.util.Arrays;

/// Sorts each probing row's candidates. It must be asked for all of one row's before any of the next.
final class InRowOrder implements Candidates {
    private final Candidates unsorted;
    private final MemoryBudget memory;
    private int[] sorted = new int[16];
    private int current;
    private int size;
    private int given;

    InRowOrder(Candidates unsorted, MemoryBudget memory) {
        this.unsorted = unsorted;
        this.memory = memory;
    }

    @Override
    public void start(Batch probe) {
        unsorted.start(probe);
        current = -1;
    }

    @Override
    public int next(int row, int[] out, int at, int most) {
        if (row != current) {
            current = row;
            given = 0;
            size = unsorted.next(row, sorted, 0, sorted.length);
            while (size == sorted.length) {
                memory.reserve((long) Integer.BYTES * size);
                sorted = Arrays.copyOf(sorted, size + Math.min(size, Integer.MAX_VALUE - 16 - size));
                size += unsorted.next(row, sorted, size, sorted.length - size);
            }
            Arrays.sort(sorted, 0, size);
        }
        int count = Math.min(most, size - given);
        System.arraycopy(sorted, given, out, at, count);
        given += count;
        return count;
    }
}
