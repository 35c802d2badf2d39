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
        if (!sums.supports(sums.aboutMean(present))) {
            sums = Deviations.of(values, count, sums.origin() + sums.total() / present);
        }
        return Double.isFinite(sums.squares()) && add(states, group, sums, present);
    }

    /// The mean so far is the origin. Nulls are summed as the zeros that they hold, and then taken out again.
    @Override
    public boolean addStored(States states, int group, StoredRun values) {
        long[] state = states.words();
        int at = states.at(group);
        int present = values.count() - values.nulls();
        if (higher || state[at + COUNT] == 0 || present == 0) {
            return false;
        }
        double origin = real(state, at + ORIGIN) + real(state, at + MEAN);
        // No need to try where the nulls alone outweigh the spread so far.
        if (!new Deviations(origin, 0, values.nulls() * origin * origin)
                .supports(real(state, at + M2) / (double) state[at + COUNT] * present)) {
            return false;
        }
        Deviations all = values.deviations(origin);
        Deviations sums = all.withoutZeros(values.nulls());
        return all.supports(sums.aboutMean(present)) && add(states, group, sums, present);
    }

    private boolean add(States states, int group, Deviations sums, int count) {
        long[] other = {count, 0, 0, 0};
        set(other, ORIGIN, sums.origin());
        set(other, MEAN, sums.total() / count);
        set(other, M2, Math.max(0, sums.aboutMean(count)));
        merge(states, group, other, null, 0);
        return true;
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
