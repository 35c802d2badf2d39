package io.broadhead.engine.join;

import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Inequality;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/// How a join proposes held rows for its probing rows. Workers share it.
sealed interface Matching {
    Candidates newCandidates();

    /// At most one for each.
    record Single(Supplier<Lookup> rows) implements Matching {
        @Override
        public Candidates newCandidates() {
            return Candidates.of(rows.get());
        }
    }

    record Many(Supplier<Candidates> candidates) implements Matching {
        @Override
        public Candidates newCandidates() {
            return candidates.get();
        }
    }

    /// The held rows with the same keys.
    static Matching byKeys(KeyIndex index, Supplier<Lookup> lookups, Context context) {
        if (index.idsAreRows()) {
            return new Single(lookups);
        }
        int[] ids = index.idsOfRows();
        if (!index.isUnique()) {
            Buckets buckets = Buckets.of(ids, index.idLimit(), null, context.memory());
            return new Many(() -> buckets.candidates(lookups.get()));
        }
        context.memory().reserve((long) Integer.BYTES * index.idLimit());
        int[] rows = new int[Math.max(1, index.idLimit())];
        int rowsPerTask = 1 << 17;
        new Job(context, Math.ceilDiv(ids.length, rowsPerTask)).run(() -> task -> {
            for (int row = task * rowsPerTask, end = Math.min(ids.length, row + rowsPerTask); row < end; row++) {
                if (ids[row] >= 0) {
                    rows[ids[row]] = row;
                }
            }
        });
        return new Single(() -> lookups.get().then(rows));
    }

    /// The held rows that comparisons among the conditions leave, or else all.
    ///
    /// @param ordered whether a row's candidates must come in their own order
    static Matching byConditions(List<Term> conditions, Sides sides, boolean ordered, Context context) {
        return new Many(SortedRanges.of(
                        Inequality.among(conditions, sides.held().table().schema(), sides.probe()),
                        sides,
                        ordered,
                        context)
                .orElseGet(() -> {
                    Buckets all = Buckets.ofAll(sides.held().rows(), context.memory());
                    return () -> all.candidates((probe, ids) -> Arrays.fill(ids, 0, probe.size(), 0));
                }));
    }
}
