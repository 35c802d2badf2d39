package io.broadhead.engine.hash;

import io.broadhead.engine.column.ByteRanges;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import io.broadhead.expr.LimitException;
import java.util.Arrays;
import java.util.List;

/// Numbers distinct rows of key columns from 0 up, in order of first appearance. Keys are equal when their bits
/// are, and null equals null.
///
/// A batch is hashed, then probed by hash alone, then compared a word at a time. Each loop is short and seldom
/// branches, so its cache misses overlap. The rare row that only shared a hash takes a slower way.
public final class KeyTable {
    private static final int MOST_WORDS = 1 << 29;

    private final MemoryBudget memory;
    private final Vec[] keys;
    private final KeyWords batch;

    /// The top half of a hash above an id plus one, or 0. A slot's home is its top bits, so growing needs no
    /// rehash.
    private long[] slots = new long[16];

    /// Each key's [KeyWords], side by side, so that comparing it misses the cache once.
    private long[] words;

    private int size;
    private long reserved;
    private int[] rowList = {};

    public KeyTable(List<DataType> types, MemoryBudget memory) {
        this.memory = memory;
        this.keys = types.stream().map(type -> new Vec(type, slots.length / 2)).toArray(Vec[]::new);
        this.batch = new KeyWords(types);
        this.words = new long[batch.width() * slots.length / 2];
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
        long[] hashes = batch.load(rows, count);
        int first = size;
        store(rows, rowList, claimSlots(hashes, probeHomes(hashes, count, ids), ids));
        if (anyDiffers(rows, count, ids)) {
            resolveCollisions(rows, count, hashes, ids, first);
        }
        if (size > first) {
            account(slots.length);
        }
    }

    private int home(long hash) {
        return (int) (hash >>> Long.numberOfLeadingZeros(slots.length - 1));
    }

    /// Settles the rows whose hash is in its home slot. It lists the others, and gives how many they are.
    private int probeHomes(long[] hashes, int count, int[] ids) {
        long[] table = slots;
        int[] missed = rowList;
        int shift = Long.numberOfLeadingZeros(table.length - 1);
        for (int row = 0; row < count; row++) {
            long hash = hashes[row];
            long slot = table[(int) (hash >>> shift)];
            ids[row] = ((int) slot - 1) | (int) (-((slot ^ hash) >>> 32) >> 63);
        }
        int misses = 0;
        for (int row = 0; row < count; row++) {
            missed[misses] = row;
            misses += ids[row] >>> 31;
        }
        return misses;
    }

    /// Settles the listed rows. It lists instead those that took a new slot, and gives how many they are.
    private int claimSlots(long[] hashes, int misses, int[] ids) {
        long[] table = slots;
        int fresh = 0;
        for (int i = 0; i < misses; i++) {
            int row = rowList[i];
            long hash = hashes[row];
            int at = home(hash);
            long slot = table[at];
            while (slot != 0 && (slot ^ hash) >>> 32 != 0) {
                at = (at + 1) & (table.length - 1);
                slot = table[at];
            }
            if (slot == 0) {
                rowList[fresh++] = row;
                slot = hash >>> 32 << 32 | (size + fresh);
                table[at] = slot;
            }
            ids[row] = (int) slot - 1;
        }
        return fresh;
    }

    /// Gives the next ids to the keys of these rows.
    private void store(Vec[] rows, int[] fresh, int count) {
        for (int k = 0; k < keys.length; k++) {
            keys[k].append(size, rows[k], fresh, count);
        }
        int width = batch.width();
        for (int word = 0; word < width; word++) {
            long[] column = batch.column(word);
            for (int i = 0; i < count; i++) {
                words[(size + i) * width + word] = column[fresh[i]];
            }
        }
        size += count;
    }

    private boolean anyDiffers(Vec[] rows, int count, int[] ids) {
        long difference = 0;
        int width = batch.width();
        long[] stored = words;
        for (int word = 0; word < width; word++) {
            long[] column = batch.column(word);
            for (int row = 0; row < count; row++) {
                difference |= stored[ids[row] * width + word] ^ column[row];
            }
        }
        boolean same = difference == 0;
        for (int k = 0; k < keys.length; k++) {
            boolean wordsSuffice = keys[k].validity() == null && rows[k].validity() == null && !batch.hasLongText(k);
            for (int row = 0; same && !wordsSuffice && row < count; row++) {
                same = equalBeyondWords(k, ids[row], rows[k], row);
            }
        }
        return !same;
    }

    private boolean equalBeyondWords(int k, int id, Vec rows, int row) {
        Vec stored = keys[k];
        return stored.isNull(id) == rows.isNull(row)
                && (!batch.hasLongText(k)
                        || ByteRanges.equal(stored.bytes(), stored.longs()[id], rows.bytes(), rows.longs()[row]));
    }

    private boolean equal(int id, Vec[] rows, int row) {
        boolean same = true;
        for (int word = 0; word < batch.width(); word++) {
            same &= words[id * batch.width() + word] == batch.column(word)[row];
        }
        for (int k = 0; same && k < keys.length; k++) {
            same = equalBeyondWords(k, id, rows[k], row);
        }
        return same;
    }

    /// Settles the rows that only shared a hash. A new key among them displaces the ids of the later new ones.
    private void resolveCollisions(Vec[] rows, int count, long[] hashes, int[] ids, int first) {
        int next = first;
        int trusted = size;
        for (int row = 0; row < count; row++) {
            if (ids[row] >= trusted || !equal(ids[row], rows, row)) {
                int at = slotOf(rows, row, hashes[row]);
                if (size > next && (slots[at] == 0 || (int) slots[at] > next)) {
                    forgetFrom(next, hashes, ids, row, count);
                    trusted = next;
                    at = slotOf(rows, row, hashes[row]);
                }
                if (slots[at] == 0) {
                    store(rows, new int[] {row}, 1);
                    slots[at] = hashes[row] >>> 32 << 32 | size;
                }
                ids[row] = (int) slots[at] - 1;
            }
            next = Math.max(next, ids[row] + 1);
        }
    }

    /// Frees the slots that the rows from `from` on claimed, the latest first, so that no search is cut short.
    private void forgetFrom(int id, long[] hashes, int[] ids, int from, int count) {
        int claimed = 0;
        for (int row = from; row < count; row++) {
            if (ids[row] == id + claimed) {
                rowList[claimed++] = row;
            }
        }
        while (claimed > 0) {
            int row = rowList[--claimed];
            int at = home(hashes[row]);
            while ((int) slots[at] != ids[row] + 1) {
                at = (at + 1) & (slots.length - 1);
            }
            slots[at] = 0;
        }
        size = id;
    }

    /// The slot of a row's key, or the free one where it belongs.
    private int slotOf(Vec[] rows, int row, long hash) {
        int at = home(hash);
        while (slots[at] != 0 && ((slots[at] ^ hash) >>> 32 != 0 || !equal((int) slots[at] - 1, rows, row))) {
            at = (at + 1) & (slots.length - 1);
        }
        return at;
    }

    /// Keeps the table at most half full even if every row is new.
    private void makeRoom(int count) {
        rowList = rowList.length < count ? new int[count] : rowList;
        if (size + count <= slots.length / 2) {
            return;
        }
        if (size + count > MOST_WORDS / batch.width()) {
            throw new LimitException("one hash table may hold " + MOST_WORDS / batch.width() + " such keys");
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
        words = Arrays.copyOf(words, capacity / 2 * batch.width());
        for (Vec key : keys) {
            key.ensureCapacity(capacity / 2);
        }
    }

    private void account(int slotCount) {
        long bytes = (long) slotCount * (Long.BYTES + Long.BYTES / 2 * batch.width());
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
