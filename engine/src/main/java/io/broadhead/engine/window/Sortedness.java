package io.broadhead.engine.window;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.column.WordReader;
import io.broadhead.engine.partition.RowReader;
import io.broadhead.engine.partition.Stripe;
import io.broadhead.engine.schedule.Context;
import io.broadhead.lazy.step.Step;
import java.util.List;

/// Finds whether a table already lies in some order, as one of events mostly does in that of time.
final class Sortedness {
    private Sortedness() {}

    /// True only if a stable sort would move no row. It looks only at a single key that [WordReader] reads.
    static boolean holds(Table table, List<Step.Ordering> keys, Context context) {
        if (keys.size() != 1) {
            return keys.isEmpty();
        }
        Step.Ordering key = keys.getFirst();
        if (!WordReader.reads(table.schema().dtype(key.column()))) {
            return false;
        }
        Table column = table.select(List.of(key.column()));
        List<Stripe> stripes = Stripe.cut((int) table.rows(), context.threads());
        return !context.map(
                        stripes.size(),
                        i -> holds(column, stripes.get(i), key.order().descending() ? -1 : 0))
                .contains(false);
    }

    /// `flips` is all ones to look for a descending order. The row before the stripe is read too.
    private static boolean holds(Table column, Stripe stripe, long flips) {
        RowReader reader = new RowReader(column);
        WordReader widener = new WordReader();
        long previous = Long.MIN_VALUE;
        for (int row = Math.max(0, stripe.from() - 1); row < stripe.to(); ) {
            Batch batch = reader.next(row, stripe.to());
            Vec values = batch.column(0);
            if (values.validity() != null) {
                return false;
            }
            long[] words = widener.of(values, batch.size());
            for (int i = 0, count = batch.size(); i < count; i++) {
                if ((words[i] ^ flips) < previous) {
                    return false;
                }
                previous = words[i] ^ flips;
            }
            row += batch.size();
        }
        return true;
    }
}
