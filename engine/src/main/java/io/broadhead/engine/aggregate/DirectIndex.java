package io.broadhead.engine.aggregate;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import java.util.Arrays;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/// Remembers the group of each combination of keys that are dictionary codes or lie in a narrow range, so that most
/// rows need no hashing.
final class DirectIndex {
    private static final int MOST_CELLS = 1 << 20;

    /// Clearing this many cells costs about as much as hashing one row.
    private static final int CELLS_PER_ROW = 16;

    /// What one key may hold: null, or one of `size` words from `least` up.
    private record Domain(@Nullable Codebook codebook, long least, long size) {
        static final Domain EMPTY = new Domain(null, 0, 0);
    }

    private final MemoryBudget memory;
    private final Domain[] domains;

    /// A group's id plus one for each combination, or 0 where it is not known.
    private int[] cells = {};

    private boolean current;
    private boolean hopeless;
    private long rowsSinceClear;
    private int[] codes = {};

    DirectIndex(int keys, MemoryBudget memory) {
        this.memory = memory;
        this.domains = new Domain[keys];
        forget();
    }

    /// Forgets every group.
    void forget() {
        Arrays.fill(domains, Domain.EMPTY);
        current = false;
    }

    /// Gives each row its group's id, or -1 where that is not known, and says how many are not. Keys that it
    /// cannot index give nothing.
    OptionalInt lookUp(Vec[] keys, int count, int[] ids) {
        rowsSinceClear += count;
        if (hopeless || !cover(keys, count)) {
            return OptionalInt.empty();
        }
        codes = codes.length < count ? new int[Math.min(Batch.MAX_ROWS, 2 * count)] : codes;
        for (int k = 0; k < keys.length; k++) {
            combine(keys[k], domains[k], k == 0 ? 0 : (int) domains[k].size + 1, count);
        }
        int[] known = cells;
        int[] combined = codes;
        int unknown = 0;
        for (int i = 0; i < count; i++) {
            int id = known[combined[i]] - 1;
            ids[i] = id;
            unknown += id >>> 31;
        }
        return OptionalInt.of(unknown);
    }

    /// Notes the group of a row of the last batch.
    void remember(int row, int id) {
        cells[codes[row]] = id + 1;
    }

    /// Makes the domains hold this batch, and says whether the cells now match them.
    private boolean cover(Vec[] keys, int count) {
        long size = 1;
        for (int k = 0; k < keys.length; k++) {
            Domain domain = domain(keys[k], count, domains[k]);
            if (domain == null) {
                return false;
            }
            current &= domain.equals(domains[k]);
            domains[k] = domain;
            size = Math.min(size * (domain.size + 1), MOST_CELLS + 1L);
        }
        if (!current && size <= Math.min(MOST_CELLS, CELLS_PER_ROW * rowsSinceClear)) {
            if (cells.length < size) {
                memory.reserve(Integer.BYTES * (size - cells.length));
                cells = new int[(int) size];
            }
            Arrays.fill(cells, 0, (int) size, 0);
            rowsSinceClear = 0;
            current = true;
        }
        return current;
    }

    private @Nullable Domain domain(Vec key, int count, Domain known) {
        if (key.codebook() instanceof Codebook codebook) {
            return new Domain(codebook, 0, codebook.size());
        }
        if (key.layout() == Layout.VIEW || key.layout() == Layout.WIDE) {
            return null;
        }
        long least = key.layout().inInts() ? key.ints()[0] : key.longs()[0];
        long greatest = least;
        for (int i = 0; i < count; i++) {
            long word = key.layout().inInts() ? key.ints()[i] : key.longs()[i];
            least = Math.min(least, word);
            greatest = Math.max(greatest, word);
        }
        if (known.size > 0) {
            least = Math.min(least, known.least);
            greatest = Math.max(greatest, known.least + known.size - 1);
        }
        hopeless = Long.compareUnsigned(greatest - least, MOST_CELLS) >= 0;
        return hopeless ? null : new Domain(null, least, greatest - least + 1);
    }

    /// Appends one key as the next digit of each row's code. A null is the digit 0.
    private void combine(Vec key, Domain domain, int radix, int count) {
        int[] out = codes;
        int bias = 1 - (int) domain.least;
        byte[] valid = key.validity();
        if (valid != null) {
            for (int i = 0; i < count; i++) {
                int word = key.layout() == Layout.LONG ? (int) key.longs()[i] : key.ints()[i];
                out[i] = out[i] * radix + (word + bias) * valid[i];
            }
        } else if (key.layout() == Layout.LONG) {
            long[] words = key.longs();
            for (int i = 0; i < count; i++) {
                out[i] = out[i] * radix + (int) words[i] + bias;
            }
        } else {
            int[] words = key.ints();
            for (int i = 0; i < count; i++) {
                out[i] = out[i] * radix + words[i] + bias;
            }
        }
    }
}
