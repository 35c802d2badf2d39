package io.broadhead.engine.aggregate.state;

import static io.broadhead.engine.aggregate.state.States.real;
import static io.broadhead.engine.aggregate.state.States.set;

import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/// The sums of powers of f64 values' deviations from their mean, by the updates of Welford and Pébay.
///
/// Values are measured from the group's first, so that a mean far from zero costs no digits.
///
/// @param higher whether the third and fourth powers are kept beside the second
record Moments(Term term, boolean higher) implements Statistic {
    private static final int COUNT = 0;
    private static final int ORIGIN = 1;
    private static final int MEAN = 2;
    private static final int M2 = 3;
    private static final int M3 = 4;
    private static final int M4 = 5;
    private static final int FEWEST_AT_ONCE = 32;

    /// Squares about an origin may be this many times those about the mean, which costs four bits.
    private static final int MOST_CANCELLED = 16;

    @Override
    public List<Term> inputs() {
        return List.of(term);
    }

    @Override
    public int words() {
        return (higher ? M4 : M2) + 1;
    }

    @Override
    public void update(States states, Vec[] inputs, int[] ids, int count, IntToLongFunction positions) {
        long[] state = states.words();
        long[] values = inputs[0].longs();
        for (int row = 0; row < count; row++) {
            int at = states.at(ids[row]);
            long before = state[at + COUNT]++;
            if (before == 0) {
                state[at + ORIGIN] = values[row];
            }
            double delta = real(values, row) - real(state, at + ORIGIN) - real(state, at + MEAN);
            if (higher) {
                mergeHigher(state, at, (double) before, 1, delta, 0, 0, 0);
            }
            double step = delta / (double) (before + 1);
            set(state, at + MEAN, real(state, at + MEAN) + step);
            set(state, at + M2, real(state, at + M2) + delta * (delta - step));
        }
    }

    @Override
    public void merge(States states, int group, long[] other, @Nullable Vec held, int row) {
        long[] state = states.words();
        int at = states.at(group);
        if (state[at + COUNT] == 0) {
            System.arraycopy(other, 0, state, at, words());
        } else if (other[COUNT] > 0) {
            double ours = (double) state[at + COUNT];
            double theirs = (double) other[COUNT];
            double delta =
                    (real(other, ORIGIN) - real(state, at + ORIGIN)) + (real(other, MEAN) - real(state, at + MEAN));
            if (higher) {
                mergeHigher(state, at, ours, theirs, delta, real(other, M2), real(other, M3), real(other, M4));
            }
            double step = delta * (theirs / (ours + theirs));
            state[at + COUNT] += other[COUNT];
            set(state, at + MEAN, real(state, at + MEAN) + step);
            set(state, at + M2, real(state, at + M2) + real(other, M2) + delta * (step * ours));
        }
    }

    /// Sums deviations from the first value, which spares Welford's chain of divisions, and sums again from the mean
    /// if that value lies far out. It declines where a sum leaves the range.
    @Override
    public boolean addAtOnce(States states, int group, Vec[] inputs, int count) {
        if (higher || count < FEWEST_AT_ONCE) {
            return false;
        }
        Vec values = inputs[0];
        int present = values.validity() instanceof byte[] valid ? Bitmaps.count(valid, count) : count;
        if (present == 0) {
            return true;
        }
        int first = 0;
        while (values.isNull(first)) {
            first++;
        }
        Deviations sums = Deviations.of(values, count, real(values.longs(), first));
        if (sums.aboutMean(present) < sums.squares / MOST_CANCELLED) {
            sums = Deviations.of(values, count, sums.origin + sums.total / present);
        }
        if (!Double.isFinite(sums.squares)) {
            return false;
        }
        long[] other = {present, 0, 0, 0};
        set(other, ORIGIN, sums.origin);
        set(other, MEAN, sums.total / present);
        set(other, M2, Math.max(0, sums.aboutMean(present)));
        merge(states, group, other, null, 0);
        return true;
    }

    /// The sum of how far values lie above an origin, and of the squares of that.
    private record Deviations(double origin, double total, double squares) {
        /// Two totals of each kind let the additions overlap.
        static Deviations of(Vec values, int count, double origin) {
            long[] words = values.longs();
            byte[] valid = values.validity();
            double evenTotal = count % 2 == 0 ? 0 : at(words, valid, count - 1, origin);
            double evenSquares = evenTotal * evenTotal;
            double oddTotal = 0;
            double oddSquares = 0;
            for (int row = 0; row < count - 1; row += 2) {
                double even = at(words, valid, row, origin);
                double odd = at(words, valid, row + 1, origin);
                evenTotal += even;
                oddTotal += odd;
                evenSquares += even * even;
                oddSquares += odd * odd;
            }
            return new Deviations(origin, evenTotal + oddTotal, evenSquares + oddSquares);
        }

        /// A null holds zero, so measuring it from zero leaves it out without a branch.
        private static double at(long[] words, byte @Nullable [] valid, int row, double origin) {
            return real(words, row) - (valid == null ? origin : origin * valid[row]);
        }

        double aboutMean(int count) {
            return squares - total * (total / count);
        }
    }

    /// Joins `b` values, whose mean lies `delta` higher, to the state's `a`. It must come before the lower
    /// moments change.
    private static void mergeHigher(
            long[] state, int at, double a, double b, double delta, double m2, double m3, double m4) {
        double share = delta / (a + b);
        double cross = delta * share * a * b;
        double ourM2 = real(state, at + M2);
        double ourM3 = real(state, at + M3);
        set(state, at + M3, ourM3 + m3 + cross * share * (a - b) + 3 * share * (a * m2 - b * ourM2));
        set(
                state,
                at + M4,
                real(state, at + M4)
                        + m4
                        + cross * share * share * (a * a - a * b + b * b)
                        + 6 * share * share * (a * a * m2 + b * b * ourM2)
                        + 4 * share * (a * m3 - b * ourM3));
    }

    @Override
    public void finish(Reduction reduction, States states, int group, Vec out, int row) {
        long[] state = states.words();
        int at = states.at(group);
        boolean biased = higher && reduction.options().flag("biased");
        long spent = !higher
                ? reduction.options().integer("ddof")
                : biased ? 0 : reduction.function() == Aggregation.SKEW ? 2 : 3;
        if (state[at + COUNT] <= spent) {
            out.setNull(row);
            return;
        }
        double n = (double) state[at + COUNT];
        double m2 = Double.isFinite(real(state, at + MEAN)) ? real(state, at + M2) : Double.NaN;
        set(
                out.longs(),
                row,
                switch (reduction.function()) {
                    case SKEW -> {
                        double skew = real(state, at + M3) / m2 / Math.sqrt(m2 / n);
                        yield biased ? skew : skew * Math.sqrt(n * (n - 1)) / (n - 2);
                    }
                    case KURTOSIS -> {
                        double excess = real(state, at + M4) / m2 / (m2 / n) - 3;
                        yield (biased ? excess : ((n + 1) * excess + 6) * (n - 1) / ((n - 2) * (n - 3)))
                                + (reduction.options().flag("fisher") ? 0 : 3);
                    }
                    case STDDEV -> Math.sqrt(m2 / (n - (double) spent));
                    default -> m2 / (n - (double) spent);
                });
    }
}
