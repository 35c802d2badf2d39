package io.broadhead.engine.hash;

import io.broadhead.engine.column.ByteRanges;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import io.broadhead.expr.LimitException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// Numbers distinct rows of key columns from 0 up. Keys are equal when their bits are, and null equals null.
///
/// A batch is hashed, then probed by hash alone, then compared a column at a time. Each loop is short, so its cache
/// misses overlap. The rare row that only shared a hash takes a slower way.
public final class KeyTable {
    private static final int MOST_KEYS = 1 << 29;

    private final MemoryBudget memory;
    private final Vec[] keys;

    /// The top half of a hash above an id plus one, or 0. A slot's home is its top bits, so growing needs no
    /// rehash.
    private long[] slots = new long[16];

    private int size;
    private long reserved;
    private long[] hashes = {};
    private int[] fresh = {};
    private boolean[] differs = {};

    public KeyTable(List<DataType> types, MemoryBudget memory) {
        this.memory = memory;
        this.keys = types.stream().map(type -> new Vec(type, slots.length / 2)).toArray(Vec[]::new);
    }

    public int size() {
        return size;
    }

    /// The distinct keys, by id.
    public List<Vec> keys() {
        return List.of(keys);
    }

    /// Gives each of the first `count` rows its id, adding the keys that are new.
    public void intern(Vec[] rows, int count, int[] ids) {
        makeRoom(count);
        Hashes.of(rows, count, hashes);
        int first = size;
        probe(count, ids);
        for (int k = 0; k < keys.length; k++) {
            keys[k].append(first, rows[k], fresh, size - first);
        }
        boolean anyDiffers = false;
        for (int k = 0; k < keys.length; k++) {
            anyDiffers |= markDifferences(keys[k], ids, rows[k], count);
        }
        for (int row = 0; anyDiffers && row < count; row++) {
            if (differs[row]) {
                differs[row] = false;
                ids[row] = internOne(rows, row);
            }
        }
        if (size > first) {
            account(slots.length);
        }
    }

    private int home(long hash) {
        return (int) (hash >>> Long.numberOfLeadingZeros(slots.length - 1));
    }

    private void probe(int count, int[] ids) {
        long[] table = slots;
        int first = size;
        int next = size;
        for (int row = 0; row < count; row++) {
            long hash = hashes[row];
            int at = home(hash);
            long slot = table[at];
            while (slot != 0 && (slot ^ hash) >>> 32 != 0) {
                at = (at + 1) & (table.length - 1);
                slot = table[at];
            }
            if (slot == 0) {
                fresh[next - first] = row;
                next++;
                slot = hash >>> 32 << 32 | next;
                table[at] = slot;
            }
            ids[row] = (int) slot - 1;
        }
        size = next;
    }

    private boolean markDifferences(Vec stored, int[] ids, Vec rows, int count) {
        boolean simple = stored.validity() == null && rows.validity() == null;
        long difference = simple ? 0 : 1;
        switch (stored.layout()) {
            case BIT, BYTE, SHORT, INT -> {
                for (int row = 0; row < count; row++) {
                    difference |= stored.ints()[ids[row]] ^ rows.ints()[row];
                }
            }
            case LONG -> {
                for (int row = 0; row < count; row++) {
                    difference |= stored.longs()[ids[row]] ^ rows.longs()[row];
                }
            }
            case WIDE, VIEW -> difference = 1;
        }
        boolean any = false;
        for (int row = 0; difference != 0 && row < count; row++) {
            if (!equal(stored, ids[row], rows, row)) {
                differs[row] = true;
                any = true;
            }
        }
        return any;
    }

    private static boolean equal(Vec stored, int id, Vec rows, int row) {
        if (stored.isNull(id) != rows.isNull(row)) {
            return false;
        }
        return stored.layout() == Layout.VIEW
                ? ByteRanges.equal(stored.bytes(), stored.longs()[id], rows.bytes(), rows.longs()[row])
                : stored.word(id) == rows.word(row)
                        && (stored.layout() != Layout.WIDE || stored.highs()[id] == rows.highs()[row]);
    }

    private int internOne(Vec[] rows, int row) {
        int at = home(hashes[row]);
        for (; slots[at] != 0; at = (at + 1) & (slots.length - 1)) {
            int id = (int) slots[at] - 1;
            if (IntStream.range(0, keys.length).allMatch(k -> equal(keys[k], id, rows[k], row))) {
                return id;
            }
        }
        for (int k = 0; k < keys.length; k++) {
            keys[k].append(size, rows[k], new int[] {row}, 1);
        }
        size++;
        slots[at] = hashes[row] >>> 32 << 32 | size;
        return size - 1;
    }

    /// Keeps the table at most half full even if every row is new.
    private void makeRoom(int count) {
        if (hashes.length < count) {
            hashes = new long[count];
            fresh = new int[count];
            differs = new boolean[count];
        }
        if (size + count <= slots.length / 2) {
            return;
        }
        if (size + count > MOST_KEYS) {
            throw new LimitException("one hash table may hold " + MOST_KEYS + " distinct keys");
        }
        int capacity = 4 * Integer.highestOneBit(size + count - 1);
        account(capacity);
        long[] old = slots;
        slots = new long[capacity];
        for (long slot : old) {
            if (slot != 0) {
                int at = home(slot);
                while (slots[at] != 0) {
                    at = (at + 1) & (capacity - 1);
                }
                slots[at] = slot;
            }
        }
        for (Vec key : keys) {
            key.ensureCapacity(capacity / 2);
        }
    }

    private void account(int slotCount) {
        long bytes = 8L * slotCount;
        for (Vec key : keys) {
            bytes += key.heapBytes();
        }
        if (bytes != reserved) {
            memory.reserve(bytes - reserved);
            reserved = bytes;
        }
    }

    /// Forgets every key, and keeps the memory.
    public void clear() {
        Arrays.fill(slots, 0);
        size = 0;
        for (Vec key : keys) {
            key.clearText();
            key.noNulls();
        }
    }
}
