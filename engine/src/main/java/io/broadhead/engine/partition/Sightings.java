package io.broadhead.engine.partition;

import io.broadhead.engine.memory.MemoryBudget;
import java.util.Arrays;

/// The first row at which each slot of some [DenseKeys] was seen, in order.
final class Sightings {
    private final long[] seen;
    private final int[] rows;
    private final int possible;
    private int count;
    private boolean settled;

    /// @param possible how many of the slots can be seen
    /// @param most how many rows it may be shown
    Sightings(int slots, int possible, int most, MemoryBudget memory) {
        int room = Math.min(possible, most) + 1;
        memory.reserve(2L * Integer.BYTES * room + slots / Byte.SIZE);
        this.seen = new long[Math.ceilDiv(slots, Long.SIZE)];
        this.rows = new int[room];
        this.possible = possible;
    }

    /// Looks at `size` slots from `slots[from]` on, which are those of the rows from `first` on.
    void add(int[] slots, int from, int size, int first) {
        if (settled && hasAll(slots, from, size)) {
            return;
        }
        int next = count;
        for (int i = 0; i < size; i++) {
            int slot = slots[from + i];
            long word = seen[slot >>> 6];
            rows[next] = first + i;
            next += (int) (~word >>> slot) & 1;
            seen[slot >>> 6] = word | 1L << slot;
        }
        settled = next == count;
        count = next;
    }

    /// After a batch with nothing new the next is likely to have none either, and reading alone is faster.
    private boolean hasAll(int[] slots, int from, int size) {
        long all = 1;
        for (int i = from; i < from + size; i++) {
            all &= seen[slots[i] >>> 6] >>> slots[i];
        }
        return all != 0;
    }

    int count() {
        return count;
    }

    /// Whether no later row can be new.
    boolean isComplete() {
        return count == possible;
    }

    /// Replaces each row past the first `known` by the element of `table` that it names.
    void translate(int known, int[] table) {
        for (int i = known; i < count; i++) {
            rows[i] = table[rows[i]];
        }
    }

    int[] rows() {
        return Arrays.copyOf(rows, count);
    }
}
