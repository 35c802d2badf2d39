package io.broadhead.engine.partition;

import io.broadhead.engine.hash.AscendingWords;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Numbers keys that never fall, which needs no table: each change of key starts a group.
final class AscendingGroups {
    /// What one stripe holds. Its rows' ids count from 0.
    private record Runs(long first, long last, int count) {}

    private AscendingGroups() {}

    /// Fills `ids`, and gives each group's first row. It gives null if some key is less than the one before.
    static int @Nullable [] number(PackedKeys keys, int[] ids, Context context) {
        List<Stripe> stripes = Stripe.cut(ids.length, context.threads());
        List<Optional<Runs>> found = context.map(stripes.size(), i -> runs(keys, stripes.get(i), ids, context));
        if (found.contains(Optional.<Runs>empty())) {
            return null;
        }
        int[] bases = new int[stripes.size()];
        boolean[] continues = new boolean[stripes.size()];
        int count = 0;
        for (int i = 0; i < bases.length; i++) {
            Runs runs = found.get(i).orElseThrow();
            int order = i == 0 ? 1 : Long.compare(runs.first, found.get(i - 1).orElseThrow().last);
            if (order < 0) {
                return null;
            }
            continues[i] = order == 0;
            bases[i] = continues[i] ? count - 1 : count;
            count = bases[i] + runs.count;
        }
        int[] firstRows = new int[count];
        new Job(context, bases.length).run(() -> i -> renumber(stripes.get(i), bases[i], continues[i], ids, firstRows));
        return firstRows;
    }

    private static Optional<Runs> runs(PackedKeys keys, Stripe stripe, int[] ids, Context context) {
        AscendingWords runs = new AscendingWords();
        long[] first = {0};
        boolean ascends = keys.forEachBatch(stripe, (words, row, count) -> {
            context.checkCancelled();
            first[0] = row == stripe.from() ? words[0] : first[0];
            return runs.number(words, count, ids, row);
        });
        return ascends ? Optional.of(new Runs(first[0], runs.last(), runs.size())) : Optional.empty();
    }

    /// Going backwards, the last row that is written for a group is its first.
    private static void renumber(Stripe stripe, int base, boolean continues, int[] ids, int[] firstRows) {
        int own = continues ? base + 1 : base;
        for (int row = stripe.to() - 1; row >= stripe.from(); row--) {
            int id = ids[row] + base;
            ids[row] = id;
            if (id >= own) {
                firstRows[id] = row;
            }
        }
    }
}
