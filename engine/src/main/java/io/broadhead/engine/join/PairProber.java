package io.broadhead.engine.join;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.pipeline.Sink;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Joins one thread's batches where a row may have any number of matches.
final class PairProber implements Sink.Worker {
    private final Matches matches;
    private final Pairs pairs;
    private final byte @Nullable [] heldMarks;
    private final Predicate<Batch> next;
    private final boolean padsProbe;

    /// Pairs that wait to go on, with the unmatched probing rows in their places among them.
    private final int[] probeRows = new int[Batch.MAX_ROWS];

    private final int[] heldRows = new int[Batch.MAX_ROWS];
    private int waiting;

    /// The first probing row that is not yet in the result.
    private int unsettled;

    /// @param padsProbe whether a probing row with no match goes on, with nulls
    /// @param heldMarks where to mark each held row that matches, if anywhere
    PairProber(Matches matches, Sides sides, boolean padsProbe, byte @Nullable [] heldMarks, Predicate<Batch> next) {
        this.matches = matches;
        this.pairs = new Pairs(sides);
        this.padsProbe = padsProbe;
        this.heldMarks = heldMarks;
        this.next = next;
    }

    @Override
    public void startMorsel(int morsel) {
        pairs.startMorsel(morsel);
    }

    @Override
    public boolean accept(Batch batch) {
        unsettled = 0;
        boolean wantsMore = matches.all(batch, count -> take(batch, count));
        return wantsMore && (!padsProbe || (padUpTo(batch, batch.size()) && flush(batch)));
    }

    private boolean take(Batch batch, int count) {
        if (heldMarks != null) {
            Matches.markHeld(matches.heldRows, count, heldMarks);
        }
        if (!padsProbe) {
            return next.test(pairs.of(batch, matches.probeRows, matches.heldRows, count, false));
        }
        for (int i = 0; i < count; i++) {
            if (!padUpTo(batch, matches.probeRows[i]) || !add(batch, matches.probeRows[i], matches.heldRows[i])) {
                return false;
            }
        }
        return true;
    }

    private boolean padUpTo(Batch batch, int end) {
        while (unsettled < end) {
            if (!add(batch, unsettled, -1)) {
                return false;
            }
        }
        return true;
    }

    private boolean add(Batch batch, int probeRow, int heldRow) {
        probeRows[waiting] = probeRow;
        heldRows[waiting++] = heldRow;
        unsettled = probeRow + 1;
        return waiting < Batch.MAX_ROWS || flush(batch);
    }

    private boolean flush(Batch batch) {
        int count = waiting;
        waiting = 0;
        return next.test(pairs.of(batch, probeRows, heldRows, count, true));
    }
}
