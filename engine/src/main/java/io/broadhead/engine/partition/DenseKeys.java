package io.broadhead.engine.partition;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Bounds;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.column.WordReader;
import io.broadhead.engine.schedule.Context;
import java.util.List;
import java.util.Optional;

/// Numbers a key whose values lie closer together than there are rows, with an array in place of a hash table.
///
/// Each value has a *slot*, its distance from the least, and null has the last.
final class DenseKeys {
    private final Table keys;
    private final long least;
    private final int slots;

    /// How many of the slots a row may have.
    private final int possible;

    private DenseKeys(Table keys, long least, int slots) {
        this.keys = keys;
        this.least = least;
        this.slots = slots;
        this.possible = keys.columns().getFirst().nullCount() > 0 ? slots : slots - 1;
    }

    static Optional<DenseKeys> of(Table keys, Context context) {
        Column key = keys.columns().getFirst();
        if (keys.columns().size() > 1 || !WordReader.reads(key.type()) || keys.rows() < Stripe.fewestRows()) {
            return Optional.empty();
        }
        Bounds bounds = key.bounds(context);
        long least = bounds.least();
        long span = bounds.greatest() - least;
        return Long.compareUnsigned(span, keys.rows()) < 0
                ? Optional.of(new DenseKeys(keys, least, (int) span + 2))
                : Optional.empty();
    }

    /// Writes each row's group to `ids`, and gives the groups' first rows.
    int[] number(int[] ids, Context context) {
        context.memory().reserve((long) Integer.BYTES * slots);
        Stripe.forEach(ids.length, context, stripe -> writeSlots(stripe, ids, context));
        // This one pass is not shared among threads, so it touches only a bitmap, which fits the cache.
        Sightings all = new Sightings(slots, possible, ids.length, context.memory());
        for (int row = 0; row < ids.length && !all.isComplete(); row += Batch.MAX_ROWS) {
            all.add(ids, row, Math.min(Batch.MAX_ROWS, ids.length - row), row);
        }
        int[] firstRows = all.rows();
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
            writeSlots(reader.keys()[0], words, count, ids, row);
        }
    }

    private void writeSlots(Vec key, WordReader words, int count, int[] ids, int at) {
        long[] values = words.of(key, count);
        byte[] valid = key.validity();
        for (int i = 0; i < count; i++) {
            ids[at + i] = (int) (values[i] - least);
        }
        // A null holds zero, and so has that value's slot so far.
        int toLast = slots - 1 + (int) least;
        for (int i = 0; valid != null && i < count; i++) {
            ids[at + i] += toLast & (valid[i] - 1);
        }
    }

    /// The groups' first rows alone. Each stripe finds its own, and the first stripe then looks at those of the others.
    int[] firstRows(Context context) {
        int rows = (int) keys.rows();
        List<Stripe> stripes = Stripe.cut(rows, context.threads());
        List<Sightings> found = context.map(
                stripes.size(),
                i -> sight(stripes.get(i), i == 0 ? rows : stripes.get(i).size(), context));
        Sightings all = found.getFirst();
        KeyReader reader = new KeyReader(keys);
        WordReader words = new WordReader();
        int[] batch = new int[Batch.MAX_ROWS];
        for (Sightings later : found.subList(1, found.size())) {
            int[] candidates = later.rows();
            int known = all.count();
            for (int at = 0, count; at < candidates.length && !all.isComplete(); at += count) {
                context.checkCancelled();
                count = reader.load(candidates, at, candidates.length);
                writeSlots(reader.keys()[0], words, count, batch, 0);
                all.add(batch, 0, count, at);
            }
            all.translate(known, candidates);
        }
        return all.rows();
    }

    private Sightings sight(Stripe stripe, int most, Context context) {
        Sightings found = new Sightings(slots, possible, most, context.memory());
        KeyReader reader = new KeyReader(keys);
        WordReader words = new WordReader();
        int[] batch = new int[Batch.MAX_ROWS];
        for (int row = stripe.from(), count; row < stripe.to() && !found.isComplete(); row += count) {
            context.checkCancelled();
            count = reader.load(row, stripe.to());
            writeSlots(reader.keys()[0], words, count, batch, 0);
            found.add(batch, 0, count, row);
        }
        return found;
    }

    private static void translate(Stripe stripe, int[] ids, int[] groups) {
        for (int row = stripe.from(), end = stripe.to(); row < end; row++) {
            ids[row] = groups[ids[row]];
        }
    }
}
