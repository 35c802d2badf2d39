package io.broadhead.engine.hash;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.ByteRanges;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import io.broadhead.expr.LimitException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A hash table of a fixed set of rows, which many threads fill and then search. A key's id is one of the
/// rows that have it.
public final class RowTable {
    private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(long[].class);
    private static final int MOST_WORDS = 1 << 29;

    private final List<DataType> types;
    private final int width;

    /// The top half of a hash above a row plus one, or 0.
    private final long[] slots;

    private final int shift;

    /// Each row's [KeyWords], side by side.
    private final long[] words;

    private final IntFunction<Chunk> keyColumns;

    /// `keyColumns` gives one key of all the rows, and is asked only for text that is too long for its words.
    public RowTable(List<DataType> types, int rows, IntFunction<Chunk> keyColumns, MemoryBudget memory) {
        this.types = types;
        this.width = new KeyWords(types).width();
        if (rows > MOST_WORDS / width) {
            throw new LimitException("one hash table may hold " + MOST_WORDS / width + " such keys");
        }
        int capacity = 2 * Integer.highestOneBit(rows + rows / 2 + 1);
        memory.reserve(Long.BYTES * (capacity + (long) width * rows));
        this.slots = new long[capacity];
        this.shift = Long.numberOfLeadingZeros(capacity - 1L);
        this.words = new long[width * Math.max(rows, 1)];
        this.keyColumns = keyColumns;
    }

    public Access newAccess() {
        return new Access();
    }

    /// One thread's way into the table. A row with a null among its keys gets the id -1.
    public final class Access {
        private final KeyWords batch = new KeyWords(types);
        private final int[] one = new int[1];
        private final @Nullable Vec[] stored = new Vec[types.size()];
        private long[] homes = {};

        private Access() {}

        /// Adds the rows from `first` on, and gives their ids.
        public void add(Vec[] keys, int count, int first, int[] ids) {
            long[] hashes = load(keys, count, ids);
            for (int word = 0; word < width; word++) {
                long[] column = batch.column(word);
                for (int row = 0; row < count; row++) {
                    words[(first + row) * width + word] = column[row];
                }
            }
            // Whoever sees one of these rows in a slot must also see its words.
            VarHandle.releaseFence();
            for (int row = 0; row < count; row++) {
                ids[row] = ids[row] < 0 ? -1 : claim(keys, row, hashes[row], first + row);
            }
        }

        private int claim(Vec[] keys, int row, long hash, int id) {
            int at = (int) (hash >>> shift);
            while (true) {
                long slot = (long) SLOT.getOpaque(slots, at);
                if (slot == 0) {
                    if (SLOT.weakCompareAndSetPlain(slots, at, 0L, hash >>> 32 << 32 | (id + 1))) {
                        return id;
                    }
                    continue;
                }
                if ((slot ^ hash) >>> 32 == 0) {
                    VarHandle.acquireFence();
                    if (equal((int) slot - 1, keys, row)) {
                        return (int) slot - 1;
                    }
                }
                at = (at + 1) & (slots.length - 1);
            }
        }

        /// Gives each row the id of its key, or -1 if the table lacks it.
        public void find(Vec[] keys, int count, int[] ids) {
            long[] hashes = load(keys, count, ids);
            for (int row = 0; row < count; row++) {
                long hash = hashes[row];
                long slot = homes[row];
                for (int at = (int) (hash >>> shift); slot != 0 && (slot ^ hash) >>> 32 != 0; slot = slots[at]) {
                    at = (at + 1) & (slots.length - 1);
                }
                ids[row] |= (int) slot - 1;
            }
            if (anyDiffers(keys.length, count, ids)) {
                for (int row = 0; row < count; row++) {
                    ids[row] = ids[row] < 0 ? -1 : search(keys, row, hashes[row]);
                }
            }
        }

        /// Hashes a batch and reads its home slots in a loop of their own, so that the misses overlap.
        private long[] load(Vec[] keys, int count, int[] ids) {
            long[] hashes = batch.load(keys, count);
            homes = homes.length < count ? new long[Math.min(2 * count, Batch.MAX_ROWS)] : homes;
            for (int row = 0; row < count; row++) {
                homes[row] = slots[(int) (hashes[row] >>> shift)];
            }
            Arrays.fill(ids, 0, count, 0);
            for (Vec key : keys) {
                byte[] valid = key.validity();
                for (int row = 0; valid != null && row < count; row++) {
                    ids[row] |= valid[row] - 1;
                }
            }
            return hashes;
        }

        /// Whether a row may have found a key that only shares its hash.
        private boolean anyDiffers(int keys, int count, int[] ids) {
            long difference = 0;
            for (int word = 0; word < width; word++) {
                long[] column = batch.column(word);
                for (int row = 0; row < count; row++) {
                    int found = ~(ids[row] >> 31);
                    difference |= (words[(ids[row] & found) * width + word] ^ column[row]) & found;
                }
            }
            return difference != 0 || IntStream.range(0, keys).anyMatch(batch::hasLongText);
        }

        private int search(Vec[] keys, int row, long hash) {
            for (int at = (int) (hash >>> shift); slots[at] != 0; at = (at + 1) & (slots.length - 1)) {
                if ((slots[at] ^ hash) >>> 32 == 0 && equal((int) slots[at] - 1, keys, row)) {
                    return (int) slots[at] - 1;
                }
            }
            return -1;
        }

        private boolean equal(int id, Vec[] keys, int row) {
            boolean same = true;
            for (int word = 0; word < width; word++) {
                same &= words[id * width + word] == batch.column(word)[row];
            }
            for (int k = 0; same && k < keys.length; k++) {
                if (batch.hasLongText(k)) {
                    one[0] = id;
                    Vec text = keyColumns.apply(k).load(0, one, 1, Batch.room(stored, k, types.get(k), 1));
                    same = ByteRanges.equal(text.bytes(), text.spanAt(0), keys[k].bytes(), keys[k].spanAt(row));
                }
            }
            return same;
        }
    }
}
