package io.broadhead.engine.aggregate.state;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/// A product of f64 values. Its exponent is kept apart, so that no order of the factors overflows unless
/// the product does.
record FloatProduct(Term term) implements Statistic {
    private static final int STARTED = 0;
    private static final int FRACTION = 1;
    private static final int EXPONENT = 2;

    @Override
    public List<Term> inputs() {
        return List.of(term);
    }

    @Override
    public int words() {
        return 3;
    }

    @Override
    public void update(States states, Vec[] inputs, int[] ids, int count, IntToLongFunction positions) {
        for (int row = 0; row < count; row++) {
            double factor = States.real(inputs[0].longs(), row);
            int exponent = Math.getExponent(factor);
            multiply(states, ids[row], Math.scalb(factor, -exponent), exponent);
        }
    }

    @Override
    public void merge(States states, int group, long[] other, @Nullable Vec held, int row) {
        if (other[STARTED] != 0) {
            multiply(states, group, States.real(other, FRACTION), other[EXPONENT]);
        }
    }

    private static void multiply(States states, int group, double fraction, long exponent) {
        long[] state = states.words();
        int at = states.at(group);
        double product = state[at + STARTED] == 0 ? fraction : States.real(state, at + FRACTION) * fraction;
        int carry = Math.getExponent(product);
        state[at + STARTED] = 1;
        States.set(state, at + FRACTION, Math.scalb(product, -carry));
        state[at + EXPONENT] += exponent + carry;
    }

    @Override
    public void finish(Reduction reduction, States states, int group, Vec out, int row) {
        long[] state = states.words();
        int at = states.at(group);
        if (state[at + STARTED] == 0) {
            out.setNull(row);
        } else {
            int exponent = Math.clamp(state[at + EXPONENT], Integer.MIN_VALUE, Integer.MAX_VALUE);
            States.set(out.longs(), row, Math.scalb(States.real(state, at + FRACTION), exponent));
        }
    }
}
