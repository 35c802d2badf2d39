package io.broadhead.engine.window;

import io.broadhead.engine.memory.MemoryBudget;
import java.util.Arrays;

/// A heap of indices with the least key on top, from which any index can be removed.
final class Heap {
    private final int[] places;
    private final MemoryBudget memory;
    private int[] indices = new int[16];
    private long[] keys = new long[16];
    private int size;

    /// It notes in `places` where each of its indices is. Heaps with no index in common may share that array.
    Heap(int[] places, MemoryBudget memory) {
        this.places = places;
        this.memory = memory;
    }

    int size() {
        return size;
    }

    /// Moves the top to a heap of the opposite order, whose keys are complemented.
    void moveTopTo(Heap other) {
        int index = indices[0];
        long key = keys[0];
        remove(index);
        other.add(index, ~key);
    }

    long topKey() {
        return keys[0];
    }

    boolean holds(int index) {
        return places[index] < size && indices[places[index]] == index;
    }

    void add(int index, long key) {
        if (size == keys.length) {
            memory.reserve((long) (Integer.BYTES + Long.BYTES) * size);
            indices = Arrays.copyOf(indices, 2 * size);
            keys = Arrays.copyOf(keys, 2 * size);
        }
        settle(size++, index, key);
    }

    void remove(int index) {
        if (places[index] != --size) {
            settle(places[index], indices[size], keys[size]);
        }
    }

    void clear() {
        size = 0;
    }

    /// Puts an entry where it belongs, given a place that is free.
    private void settle(int free, int index, long key) {
        int at = free;
        for (; at > 0 && keys[(at - 1) >> 1] > key; at = (at - 1) >> 1) {
            put(at, indices[(at - 1) >> 1], keys[(at - 1) >> 1]);
        }
        for (int child = 2 * at + 1; child < size; child = 2 * at + 1) {
            child += child + 1 < size && keys[child + 1] < keys[child] ? 1 : 0;
            if (keys[child] >= key) {
                break;
            }
            put(at, indices[child], keys[child]);
            at = child;
        }
        put(at, index, key);
    }

    private void put(int at, int index, long key) {
        indices[at] = index;
        keys[at] = key;
        places[index] = at;
    }
}
