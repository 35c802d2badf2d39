package io.broadhead.engine.partition;

import io.broadhead.engine.column.Bounds;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.WordReader;
import io.broadhead.engine.schedule.Context;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Numbers a key whose values lie closer together than there are rows, with an array in place of a hash table.
///
/// Each value has a *slot*, its distance from the least, and null has the last.
final class DenseKeys {
    private final Table keys;
    private final long least;
    private final int slots;

    private DenseKeys(Table keys, long least, int slots) {
        this.keys = keys;
        this.least = least;
        this.slots = slots;
    }

    static Optional<DenseKeys> of(Table keys, Context context) {
        Column key = keys.columns().getFirst();
        if (keys.columns().size() > 1 || !WordReader.reads(key.type()) || keys.rows() < Stripe.fewestRows()) {
            return Optional.empty();
        }
        List<Bounds> bounds = context.map(key.chunks().size(), key::bounds);
        long least = bounds.stream().mapToLong(Bounds::least).min().orElseThrow();
        long span = bounds.stream().mapToLong(Bounds::greatest).max().orElseThrow() - least;
        return Long.compareUnsigned(span, keys.rows()) < 0
                ? Optional.of(new DenseKeys(keys, least, (int) span + 2))
                : Optional.empty();
    }

    /// Writes each row's group to `ids`, and gives the groups' first rows.
    int[] number(int[] ids, Context context) {
        context.memory().reserve(2L * Integer.BYTES * slots + slots / Byte.SIZE);
        Stripe.forEach(ids.length, context, stripe -> writeSlots(stripe, ids, context));
        int[] firstRows = firstRows(ids);
        int[] groups = new int[slots];
        for (int group = 0; group < firstRows.length; group++) {
            groups[ids[firstRows[group]]] = group;
        }
        Stripe.forEach(ids.length, context, stripe -> translate(stripe, ids, groups));
        return firstRows;
    }

    private void writeSlots(Stripe stripe, int[] ids, Context context) {
        KeyReader reader = new KeyReader(keys);
        WordReader words = new WordReader();
        for (int row = stripe.from(), count; row < stripe.to(); row += count) {
            context.checkCancelled();
            count = reader.load(row, stripe.to());
            writeSlots(words.of(reader.keys()[0], count), reader.keys()[0].validity(), count, ids, row);
        }
    }

    private void writeSlots(long[] values, byte @Nullable [] valid, int count, int[] ids, int at) {
        for (int i = 0; i < count; i++) {
            ids[at + i] = (int) (values[i] - least);
        }
        for (int i = 0; valid != null && i < count; i++) {
            ids[at + i] = valid[i] == 0 ? slots - 1 : ids[at + i];
        }
    }

    /// This one pass is not shared among threads, so it touches only a bitmap, which fits the cache.
    private int[] firstRows(int[] slotOfRow) {
        long[] seen = new long[Math.ceilDiv(slots, Long.SIZE)];
        int[] rows = new int[slots];
        boolean nulls = keys.columns().getFirst().nullCount() > 0;
        int count = 0;
        for (int row = 0, most = nulls ? slots : slots - 1; row < slotOfRow.length && count < most; row++) {
            int slot = slotOfRow[row];
            long word = seen[slot >>> 6];
            rows[count] = row;
            count += (int) (~word >>> slot) & 1;
            seen[slot >>> 6] = word | 1L << slot;
        }
        return Arrays.copyOf(rows, count);
    }

    private static void translate(Stripe stripe, int[] ids, int[] groups) {
        for (int row = stripe.from(), end = stripe.to(); row < end; row++) {
            ids[row] = groups[ids[row]];
        }
    }
}
