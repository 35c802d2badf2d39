package io.broadhead.engine.partition;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.hash.Grouper;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// The rows of one stripe that may be the first with their key. Every other row has the key of an earlier
/// one of these.
final class Candidates {
    /// A table of more keys than this is forgotten, since smaller ones are cheaper to fill and then merge.
    private static final int MOST_KEYS = 5 << 18;

    private final Context context;
    private final int[] ids;
    private int[] rows = {};
    private int size;
    private int tables;

    /// Finds a stripe's candidates, and writes to `ids` for each of its rows the index of one with the same
    /// key.
    Candidates(Table keys, Stripe stripe, int[] ids, Context context) {
        this.context = context;
        this.ids = ids;
        int row = stripe.from();
        boolean repeats = true;
        while (row < stripe.to() && repeats) {
            int start = row;
            row = fillOneTable(keys, start, stripe.to());
            repeats = row - start >= 2 * MOST_KEYS;
        }
        if (row < stripe.to()) {
            tables++;
            rows = grown(rows, size + stripe.to() - row, context.memory());
            for (; row < stripe.to(); row++) {
                ids[row] = size;
                rows[size++] = row;
            }
        }
    }

    /// The candidates in increasing order, in the first [#size] elements.
    int[] rows() {
        return rows;
    }

    int size() {
        return size;
    }

    /// Whether no two of them have one key.
    boolean distinct() {
        return tables <= 1;
    }

    /// Numbers rows until the table is full, and gives the row at which it stopped.
    private int fillOneTable(Table keys, int from, int to) {
        tables++;
        try (MemoryBudget memory = context.memory().child()) {
            KeyReader reader = new KeyReader(keys);
            Grouper grouper = new Grouper(keys.schema().dtypes(), memory);
            int[] batch = new int[Math.min(to - from, Batch.MAX_ROWS)];
            // A grouper may number one batch's new keys out of order, so each has its place here, plus one.
            int[] places = {};
            boolean inOrder = true;
            int base = size;
            int row = from;
            while (row < to && size - base < MOST_KEYS) {
                context.checkCancelled();
                int count = reader.load(row, to);
                int known = size - base;
                grouper.assign(reader.keys(), count, batch);
                places = grown(places, grouper.size(), memory);
                rows = grown(rows, base + grouper.size(), context.memory());
                for (int i = 0, end = base + grouper.size(); size < end; i++) {
                    if (batch[i] >= known && places[batch[i]] == 0) {
                        inOrder &= base + batch[i] == size;
                        rows[size++] = row + i;
                        places[batch[i]] = size;
                    }
                }
                store(batch, count, base, inOrder ? null : places, row);
                row += count;
            }
            return row;
        }
    }

    private void store(int[] batch, int count, int base, int @Nullable [] places, int at) {
        for (int i = 0; i < count; i++) {
            ids[at + i] = places == null ? base + batch[i] : places[batch[i]] - 1;
        }
    }

    private static int[] grown(int[] array, int needed, MemoryBudget memory) {
        if (needed <= array.length) {
            return array;
        }
        int capacity = Math.max(needed, 2 * array.length);
        memory.reserve((long) Integer.BYTES * (capacity - array.length));
        return Arrays.copyOf(array, capacity);
    }
}
