package io.broadhead.engine.window;

import io.broadhead.expr.Closed;
import io.broadhead.expr.time.Interval;
import io.broadhead.expr.time.TimeStep;
import io.broadhead.lazy.step.Frame;
import org.jspecify.annotations.Nullable;

/// Gives each index the window of the rows whose times lie in a period beside its own.
final class TimeFrames implements Kernel {
    private final Timeline times;
    private final Closed closed;
    private final TimeStep toStart;
    private final @Nullable TimeStep toEnd;
    private final boolean startsLater;
    private int low;
    private int high;

    TimeFrames(Frame.Period frame, Operand column) {
        this.times = new Timeline(column);
        this.closed = frame.closed();
        Interval start = frame.offset() == null ? frame.period().negate() : frame.offset();
        this.toStart = TimeStep.of(column.type(), start);
        this.toEnd = frame.offset() == null ? null : TimeStep.of(column.type(), frame.period());
        this.startsLater = start.signum() > 0;
    }

    @Override
    public void fill(Cells cells) {
        for (int i = 0; i < cells.size; i++) {
            int index = cells.first + i;
            low = Math.max(low, cells.starts[i]);
            high = Math.max(high, low);
            if (!times.has(index)) {
                low = index;
                high = index;
            } else if (i == 0 || index == cells.starts[i] || times.at(index) != times.at(index - 1)) {
                seek(times.at(index), Math.max(0, cells.starts[i]), Math.min(times.size(), cells.ends[i]));
            }
            cells.lows[i] = low;
            cells.highs[i] = high;
        }
    }

    /// A bound that does not fit 64 bits lies beyond every time.
    private void seek(long time, int first, int end) {
        long start;
        try {
            start = toStart.add(time);
            low = times.seek(low, start, !closed.holdsStart(), first, end);
        } catch (ArithmeticException _) {
            start = startsLater ? Long.MAX_VALUE : Long.MIN_VALUE;
            low = times.seek(low, start, startsLater, first, end);
        }
        try {
            high = times.seek(high, toEnd == null ? time : toEnd.add(start), closed.holdsEnd(), first, end);
        } catch (ArithmeticException _) {
            high = times.seek(high, Long.MAX_VALUE, true, first, end);
        }
        high = Math.max(high, low);
    }
}
