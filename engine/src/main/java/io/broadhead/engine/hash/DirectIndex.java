package io.broadhead.engine.hash;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Bounds;
import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Remembers the group of each combination of keys that are dictionary codes or lie in a narrow range, so that most
/// rows need no hashing.
final class DirectIndex {
    private static final int MOST_CELLS = 1 << 20;

    /// Clearing this many cells costs about as much as hashing one row.
    private static final int CELLS_PER_ROW = 16;

    private static final int KEYS_PER_MARGIN = 128;

    private static final int UNKNOWN = -1;
    private static final int LISTED = -2;

    /// What one key may hold: null, or one of `size` words from `least` up.
    private record Domain(@Nullable Codebook codebook, long least, long size) {
        static final Domain EMPTY = new Domain(null, 0, 0);
    }

    private final MemoryBudget memory;
    private final Domain[] domains;

    /// A group's id for each combination, or a negative number where it is not known.
    private int[] cells = {};

    private boolean current;
    private boolean hopeless;
    private long rowsSinceClear;

    /// The last batch's cells are `leading[row] * radix + last[row] + bias`.
    private int[] leading = {};

    private int[] last = {};
    private int radix;
    private int bias;
    private int[] combined = {};
    private int[] digits = {};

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

    /// Moves to a batch, and says whether its keys can be indexed.
    boolean load(Vec[] keys, int count) {
        rowsSinceClear += count;
        if (hopeless || !cover(keys, count)) {
            return false;
        }
        if (digits.length < count) {
            digits = new int[Math.min(Batch.MAX_ROWS, 2 * count)];
            combined = new int[digits.length];
        }
        for (int k = 0; k < keys.length; k++) {
            append(keys[k], k, count);
        }
        return true;
    }

    /// Makes one more key the last digit of each row's cell. A null is the digit 0.
    @SuppressWarnings("ReferenceEquality")
    private void append(Vec key, int k, int count) {
        if (k == 0) {
            radix = 0;
            bias = 0;
        } else {
            if (k > 1 || last == digits) {
                combine(count);
            } else {
                leading = last;
            }
            radix = (int) domains[k].size + 1;
        }
        bias = bias * radix + 1 - (int) domains[k].least;
        last = key.validity() == null && key.layout() != Layout.LONG
                ? key.ints()
                : digits(key, (int) domains[k].least - 1, count);
        leading = k == 0 ? last : leading;
    }

    private void combine(int count) {
        int[] high = leading;
        int[] low = last;
        int[] out = combined;
        int scale = radix;
        for (int i = 0; i < count; i++) {
            out[i] = high[i] * scale + low[i];
        }
        leading = out;
    }

    private int[] digits(Vec key, int forNull, int count) {
        int[] out = digits;
        if (key.layout() == Layout.LONG) {
            long[] words = key.longs();
            for (int i = 0; i < count; i++) {
                out[i] = (int) words[i];
            }
        } else {
            System.arraycopy(key.ints(), 0, out, 0, count);
        }
        byte[] valid = key.validity();
        for (int i = 0; valid != null && i < count; i++) {
            out[i] |= forNull & (valid[i] - 1);
        }
        return out;
    }

    /// Gives each row its group's id or a negative number, and says whether all were known.
    boolean lookUp(int count, int[] ids) {
        int[] known = cells;
        int[] high = leading;
        int[] low = last;
        int scale = radix;
        int offset = bias;
        int all = 0;
        for (int i = 0; i < count; i++) {
            int id = known[high[i] * scale + low[i] + offset];
            ids[i] = id;
            all |= id;
        }
        return all >= 0;
    }

    /// Lists one row for each combination that is not known, and gives how many there are.
    int listUnknown(int count, int[] ids, int[] rows) {
        int found = 0;
        for (int row = 0; row < count; row++) {
            if (ids[row] < 0 && cells[cell(row)] == UNKNOWN) {
                cells[cell(row)] = LISTED;
                rows[found++] = row;
            }
        }
        return found;
    }

    void remember(int row, int id) {
        cells[cell(row)] = id;
    }

    private int cell(int row) {
        return leading[row] * radix + last[row] + bias;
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
            Arrays.fill(cells, 0, (int) size, UNKNOWN);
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
        Bounds bounds = key.layout().inInts() ? bounds(key.ints(), count) : bounds(key.longs(), count);
        long least = bounds.least();
        long greatest = bounds.greatest();
        if (known.size > 0) {
            least = Math.min(least, known.least);
            greatest = Math.max(greatest, known.least + known.size - 1);
        }
        hopeless = Long.compareUnsigned(greatest - least, MOST_CELLS) >= 0;
        if (hopeless) {
            return null;
        }
        long size = greatest - least + 1;
        if (size == known.size) {
            return known;
        }
        // A margin spares forgetting every group for each new extreme.
        long margin = Math.min(size / KEYS_PER_MARGIN, (MOST_CELLS - size) / 4);
        boolean wraps = least < Long.MIN_VALUE + margin || greatest > Long.MAX_VALUE - margin;
        return wraps ? new Domain(null, least, size) : new Domain(null, least - margin, size + 2 * margin);
    }

    /// Each width has a loop of its own, which the JIT vectorizes.
    private static Bounds bounds(int[] words, int count) {
        int least = Integer.MAX_VALUE;
        int greatest = Integer.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            least = Math.min(least, words[i]);
            greatest = Math.max(greatest, words[i]);
        }
        return new Bounds(least, greatest);
    }

    private static Bounds bounds(long[] words, int count) {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            least = Math.min(least, words[i]);
            greatest = Math.max(greatest, words[i]);
        }
        return new Bounds(least, greatest);
    }
}
