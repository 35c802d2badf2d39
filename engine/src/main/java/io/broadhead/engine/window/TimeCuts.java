package io.broadhead.engine.window;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.partition.Stripe;
import io.broadhead.expr.time.Interval;
import io.broadhead.expr.time.TimeStep;
import io.broadhead.lazy.step.Frame;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntPredicate;

/// Cuts a sequence whose times ascend within each partition, for a function of a period beside each row.
final class TimeCuts {
    /// No month or day is this many times as long as another.
    private static final int MOST_STRETCH = 3;

    private final Sequence sequence;
    private final TimeProbe times;

    /// No window holds a time further than this from its row's.
    private final long margin;

    private TimeCuts(Sequence sequence, Column times, long margin) {
        this.sequence = sequence;
        this.times = new TimeProbe(sequence, times);
        this.margin = margin;
    }

    static List<Piece> of(Sequence sequence, Frame.Period frame, Column times) {
        long margin;
        try {
            long period = TimeStep.of(times.type(), frame.period()).add(0);
            long offset = frame.offset() instanceof Interval shift
                    ? Math.absExact(TimeStep.of(times.type(), shift).add(0))
                    : 0;
            margin = Math.multiplyExact(MOST_STRETCH, Math.addExact(period, offset));
        } catch (ArithmeticException _) {
            return Piece.cut(sequence, Frame.UNBOUNDED);
        }
        return new TimeCuts(sequence, times, margin).cut();
    }

    private List<Piece> cut() {
        List<Piece> pieces = new ArrayList<>();
        for (int from = 0, to; from < sequence.size(); from = to) {
            int base = nearFrom(from);
            long length = Math.max(Stripe.fewestRows(), (long) Piece.OVERLAPS * (from - base));
            int end;
            do {
                to = (int) Math.min(sequence.size(), from + length);
                end = nearTo(to - 1);
                length = (long) Piece.OVERLAPS * (end - to);
            } while (length > 2L * (to - from));
            pieces.add(new Piece(sequence, base, from, to, end));
        }
        return pieces;
    }

    /// The first position of those near one.
    private int nearFrom(int position) {
        return first(sequence.starts()[sequence.partitionAt(position)], position, other -> areNear(other, position));
    }

    /// The position after those near one.
    private int nearTo(int position) {
        return first(
                position + 1,
                sequence.starts()[sequence.partitionAt(position) + 1],
                other -> !areNear(position, other));
    }

    /// Nulls come last, and are near nothing.
    private boolean areNear(int earlier, int later) {
        OptionalLong time = times.at(later);
        return time.isPresent()
                && Long.compareUnsigned(time.getAsLong() - times.at(earlier).orElseThrow(), margin) <= 0;
    }

    /// The first position from `from` up to `to` that passes a test which all later ones pass too, or else `to`.
    private static int first(int from, int to, IntPredicate test) {
        int low = from;
        for (int high = to; low < high; ) {
            int middle = (low + high) >>> 1;
            if (test.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
