package io.broadhead.engine.join;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.filter.Filter;
import io.broadhead.engine.schedule.Context;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Turns one thread's candidates into the pairs that pass a join's conditions, a batch of them at a time.
final class Matches {
    /// The pairs that were found last.
    final int[] probeRows = new int[Batch.MAX_ROWS];

    final int[] heldRows = new int[Batch.MAX_ROWS];

    private final Candidates candidates;
    private final Pairs pairs;
    private final @Nullable UnaryOperator<Batch> conditions;
    private final Context context;

    Matches(Candidates candidates, Sides sides, @Nullable Filter conditions, Context context) {
        this.candidates = candidates;
        this.pairs = new Pairs(sides);
        this.conditions = conditions == null ? null : conditions.newWorker(context.memory());
        this.context = context;
        pairs.startMorsel(0);
    }

    /// Finds all matches in the order of the probing rows. `take` gets how many the arrays hold each time, and
    /// says whether to go on; so does this.
    boolean all(Batch probe, IntPredicate take) {
        candidates.start(probe);
        int size = probe.size();
        for (int row = 0; row < size; ) {
            int count = 0;
            while (row < size && count < Batch.MAX_ROWS) {
                count = append(row, count, Batch.MAX_ROWS - count);
                row += count < Batch.MAX_ROWS ? 1 : 0;
            }
            if (!take.test(passing(probe, count))) {
                return false;
            }
        }
        return true;
    }

    /// Sets `matched` to a match of each probing row, or to -1. Rows that are still open
    /// try more candidates in each round.
    void any(Batch probe, int[] matched) {
        candidates.start(probe);
        int[] open = IntStream.range(0, probe.size()).toArray();
        Arrays.fill(matched, 0, open.length, -1);
        for (int left = open.length, quota = 2; left > 0; quota = Math.min(4 * quota, Batch.MAX_ROWS)) {
            int count = 0;
            int stillOpen = 0;
            for (int i = 0; i < left; i++) {
                if (count + quota > Batch.MAX_ROWS) {
                    mark(passing(probe, count), matched);
                    count = 0;
                }
                int row = open[i];
                int end = matched[row] < 0 ? append(row, count, quota) : count;
                open[stillOpen] = row;
                stillOpen += end - count == quota ? 1 : 0;
                count = end;
            }
            mark(passing(probe, count), matched);
            left = stillOpen;
        }
    }

    private void mark(int count, int[] matched) {
        for (int i = 0; i < count; i++) {
            matched[probeRows[i]] = heldRows[i];
        }
    }

    private int append(int row, int at, int most) {
        int end = at + candidates.next(row, heldRows, at, most);
        for (int i = at; i < end; i++) {
            probeRows[i] = row;
        }
        return end;
    }

    /// Keeps the pairs that pass, and gives how many they are.
    private int passing(Batch probe, int count) {
        context.checkCancelled();
        if (conditions == null || count == 0) {
            return count;
        }
        Batch tested = conditions.apply(pairs.of(probe, probeRows, heldRows, count, false));
        for (int i = 0; tested.size() < count && i < tested.size(); i++) {
            probeRows[i] = probeRows[tested.position(i)];
            heldRows[i] = heldRows[tested.position(i)];
        }
        return tested.size();
    }

    /// Sets the mark of each of the first `count` held rows. Reading first keeps threads from fighting over a
    /// cache line.
    static void markHeld(int[] rows, int count, byte[] marks) {
        for (int i = 0; i < count; i++) {
            if (rows[i] >= 0 && marks[rows[i]] == 0) {
                marks[rows[i]] = 1;
            }
        }
    }
}
