package io.broadhead.engine.join;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.pipeline.Sink;
import io.broadhead.engine.simd.Simd;
import java.util.function.Predicate;

/// Joins one thread's batches where a row has at most one match and no condition is left to test.
final class LookupProber implements Sink.Worker {
    /// Which probing rows go on, and whether with the held columns.
    enum Keeps {
        MATCHED_PAIRS,
        ALL_PAIRS,
        MATCHED_ROWS,
        UNMATCHED_ROWS
    }

    private final Lookup lookup;
    private final Keeps keeps;
    private final Pairs pairs;
    private final Simd simd;
    private final Predicate<Batch> next;
    private final int[] found = new int[Batch.MAX_ROWS];
    private final int[] rows = new int[Batch.MAX_ROWS];

    LookupProber(Lookup lookup, Keeps keeps, Sides sides, Simd simd, Predicate<Batch> next) {
        this.lookup = lookup;
        this.keeps = keeps;
        this.pairs = new Pairs(sides);
        this.simd = simd;
        this.next = next;
    }

    @Override
    public void startMorsel(int morsel) {
        pairs.startMorsel(morsel);
    }

    @Override
    public boolean accept(Batch batch) {
        lookup.find(batch, found);
        int size = batch.size();
        if (keeps == Keeps.ALL_PAIRS) {
            return next.test(pairs.of(batch, null, found, size, true));
        }
        int count = keeps == Keeps.UNMATCHED_ROWS
                ? simd.selectInts(found, size, -1, -1, rows)
                : simd.selectInts(found, size, 0, Integer.MAX_VALUE, rows);
        batch.retain(rows, count);
        if (keeps != Keeps.MATCHED_PAIRS) {
            return next.test(batch);
        }
        for (int i = 0; count < size && i < count; i++) {
            found[i] = found[rows[i]];
        }
        return next.test(pairs.of(batch, null, found, count, false));
    }
}
