package io.broadhead.engine.window;

import io.broadhead.expr.body.Normal;
import io.broadhead.lazy.step.WindowOp;

/// Numbers the rows of each partition, with a rule for those that tie.
final class Numbering implements Kernel {
    private final WindowOp.Rank rule;
    private final boolean[] ties;
    private final int base;

    /// The indices of the present run of ties, and how many runs its partition has had.
    private int runStart;
    private int runEnd;
    private int runs;

    Numbering(WindowOp.Rank rule, Piece piece) {
        this.rule = rule;
        this.ties = piece.sequence().ties();
        this.base = piece.base();
    }

    @Override
    public void fill(Cells cells) {
        if (rule == WindowOp.Rank.ORDINAL) {
            for (int i = 0; i < cells.size; i++) {
                cells.words[i] = cells.first + i - cells.starts[i] + 1L;
            }
            return;
        }
        for (int i = 0; i < cells.size; ) {
            int start = cells.starts[i];
            if (cells.first + i == runEnd) {
                nextRun(start, cells.ends[i]);
            }
            long rank = rank(runStart - start, runEnd - start, cells.ends[i] - start);
            for (int last = Math.min(cells.size, runEnd - cells.first); i < last; i++) {
                cells.words[i] = rank;
            }
        }
    }

    private void nextRun(int start, int end) {
        runStart = runEnd++;
        runs = runStart == start ? 1 : runs + 1;
        while (runEnd < end && ties[base + runEnd]) {
            runEnd++;
        }
    }

    /// The word for a run with `before` rows before it and `through` up to its end, among `rows`.
    private long rank(int before, int through, int rows) {
        double middle = (before + (double) through) / 2;
        return switch (rule) {
            case ORDINAL, MIN -> before + 1L;
            case MAX -> through;
            case DENSE -> runs;
            case AVERAGE -> Double.doubleToRawLongBits(middle + 0.5);
            case PERCENT -> Double.doubleToRawLongBits(rows == 1 ? 0 : before / (rows - 1.0));
            case CUME_DIST -> Double.doubleToRawLongBits((double) through / rows);
            case QUANTILE -> Double.doubleToRawLongBits(middle / rows);
            case NORMAL -> Double.doubleToRawLongBits(Normal.quantile(middle / rows));
        };
    }
}
