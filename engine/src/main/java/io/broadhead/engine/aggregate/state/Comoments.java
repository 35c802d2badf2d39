package io.broadhead.engine.aggregate.state;

import static io.broadhead.engine.aggregate.state.States.real;
import static io.broadhead.engine.aggregate.state.States.set;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.body.Floats;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/// The sums of products of two f64 terms' deviations from their means, kept as [Moments] keeps one term's.
record Comoments(Term x, Term y) implements Statistic {
    private static final int COUNT = 0;
    private static final int X_ORIGIN = 1;
    private static final int Y_ORIGIN = 2;
    private static final int X_MEAN = 3;
    private static final int Y_MEAN = 4;
    private static final int XX = 5;
    private static final int YY = 6;
    private static final int XY = 7;

    @Override
    public List<Term> inputs() {
        return List.of(x, y);
    }

    @Override
    public int words() {
        return XY + 1;
    }

    @Override
    public void update(States states, Vec[] inputs, int[] ids, int count, IntToLongFunction positions) {
        long[] state = states.words();
        long[] xs = inputs[0].longs();
        long[] ys = inputs[1].longs();
        for (int row = 0; row < count; row++) {
            int at = states.at(ids[row]);
            if (state[at + COUNT] == 0) {
                state[at + X_ORIGIN] = xs[row];
                state[at + Y_ORIGIN] = ys[row];
            }
            join(
                    state,
                    at,
                    1,
                    real(xs, row) - real(state, at + X_ORIGIN) - real(state, at + X_MEAN),
                    real(ys, row) - real(state, at + Y_ORIGIN) - real(state, at + Y_MEAN));
        }
    }

    @Override
    public void merge(States states, int group, long[] other, @Nullable Vec held, int row) {
        long[] state = states.words();
        int at = states.at(group);
        if (state[at + COUNT] == 0) {
            System.arraycopy(other, 0, state, at, words());
        } else if (other[COUNT] > 0) {
            join(
                    state,
                    at,
                    other[COUNT],
                    (real(other, X_ORIGIN) - real(state, at + X_ORIGIN))
                            + (real(other, X_MEAN) - real(state, at + X_MEAN)),
                    (real(other, Y_ORIGIN) - real(state, at + Y_ORIGIN))
                            + (real(other, Y_MEAN) - real(state, at + Y_MEAN)));
            for (int sum = XX; sum <= XY; sum++) {
                add(state, at + sum, real(other, sum));
            }
        }
    }

    /// Adds `count` equal pairs that lie `dx` and `dy` from the means.
    private static void join(long[] state, int at, long count, double dx, double dy) {
        long before = state[at + COUNT];
        state[at + COUNT] = before + count;
        double share = (double) count / (double) (before + count);
        double weight = share * (double) before;
        add(state, at + X_MEAN, dx * share);
        add(state, at + Y_MEAN, dy * share);
        add(state, at + XX, dx * weight * dx);
        add(state, at + YY, dy * weight * dy);
        add(state, at + XY, dx * weight * dy);
    }

    private static void add(long[] state, int at, double value) {
        set(state, at, real(state, at) + value);
    }

    @Override
    public void finish(Reduction reduction, States states, int group, Vec out, int row) {
        long[] state = states.words();
        int at = states.at(group);
        boolean covariance = reduction.function() == Aggregation.COVARIANCE;
        long freedom = state[at + COUNT] - (covariance ? reduction.options().integer("ddof") : 0);
        if (freedom <= 0) {
            out.setNull(row);
            return;
        }
        boolean finite = Double.isFinite(real(state, at + X_MEAN)) && Double.isFinite(real(state, at + Y_MEAN));
        double xy = finite ? real(state, at + XY) : Double.NaN;
        set(
                out.longs(),
                row,
                covariance
                        ? xy / (double) freedom
                        : Floats.correlation(real(state, at + XX), real(state, at + YY), xy));
    }
}
