package io.broadhead.engine.partition;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.hash.Grouper;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import java.util.Arrays;

/// The rows of one stripe that may be the first with their key. Every other row has the key of an earlier
/// one of these.
final class Candidates {
    private final Context context;
    private final int[] ids;
    private int[] rows = {};
    private int size;
    private int tables;
    private Grouper.Verdict verdict = Grouper.Verdict.GO_ON;

    /// Finds a stripe's candidates, and writes to `ids` for each of its rows the index of one with the same
    /// key.
    Candidates(Table keys, Stripe stripe, int[] ids, Context context) {
        this.context = context;
        this.ids = ids;
        int row = stripe.from();
        while (row < stripe.to() && verdict != Grouper.Verdict.GIVE_UP) {
            row = fillOneTable(keys, row, stripe.to());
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
            int[] fresh = new int[batch.length];
            int base = size;
            int row = from;
            for (verdict = Grouper.Verdict.GO_ON;
                    row < to && verdict == Grouper.Verdict.GO_ON;
                    verdict = grouper.verdict(row - from)) {
                context.checkCancelled();
                int count = reader.load(row, to);
                grouper.assign(reader.keys(), count, batch);
                rows = grown(rows, base + grouper.size(), context.memory());
                for (int i = 0, found = Grouper.firstRows(batch, size - base, grouper.size(), fresh); i < found; i++) {
                    rows[size++] = row + fresh[i];
                }
                store(batch, count, base, row);
                row += count;
            }
            return row;
        }
    }

    private void store(int[] batch, int count, int base, int at) {
        for (int i = 0; i < count; i++) {
            ids[at + i] = base + batch[i];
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
