package io.broadhead.engine.aggregate.state;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/// A product of integers, both wrapped to 64 bits and with what tells whether the true one fits.
record IntegerProduct(Term term) implements Statistic {
    private static final int FLAGS = 0;

    /// The product of the factors' magnitudes, modulo 2^64.
    private static final int MAGNITUDE = 1;

    private static final long STARTED = 1;
    private static final long NEGATIVE = 2;
    private static final long ZERO = 4;
    private static final long OVERFLOWED = 8;

    @Override
    public List<Term> inputs() {
        return List.of(term);
    }

    @Override
    public int words() {
        return 2;
    }

    @Override
    public void update(States states, Vec[] inputs, int[] ids, int count, IntToLongFunction positions) {
        boolean signed = inputs[0].type() instanceof DataType.Int integer && integer.signed();
        for (int row = 0; row < count; row++) {
            long factor = inputs[0].word(row);
            boolean negative = signed && factor < 0;
            multiply(
                    states,
                    ids[row],
                    STARTED | (negative ? NEGATIVE : 0) | (factor == 0 ? ZERO : 0),
                    negative ? -factor : factor);
        }
    }

    @Override
    public void merge(States states, int group, long[] other, @Nullable Vec held, int row) {
        if (other[FLAGS] != 0) {
            multiply(states, group, other[FLAGS], other[MAGNITUDE]);
        }
    }

    private static void multiply(States states, int group, long flags, long magnitude) {
        long[] state = states.words();
        int at = states.at(group);
        long before = state[at + FLAGS] == 0 ? 1 : state[at + MAGNITUDE];
        long overflowed = Math.unsignedMultiplyHigh(before, magnitude) == 0 ? 0 : OVERFLOWED;
        state[at + FLAGS] = (state[at + FLAGS] ^ (flags & NEGATIVE)) | (flags & ~NEGATIVE) | overflowed;
        state[at + MAGNITUDE] = before * magnitude;
    }

    @Override
    public void finish(Reduction reduction, States states, int group, Vec out, int row) {
        long flags = states.words()[states.at(group) + FLAGS];
        long magnitude = states.words()[states.at(group) + MAGNITUDE];
        if (flags == 0) {
            out.setNull(row);
            return;
        }
        boolean negative = (flags & NEGATIVE) != 0;
        long most = negative ? Long.MIN_VALUE : ((DataType.Int) reduction.type()).max();
        boolean fits = (flags & ZERO) != 0 || ((flags & OVERFLOWED) == 0 && Long.compareUnsigned(magnitude, most) <= 0);
        if (!fits && reduction.function() == Aggregation.PRODUCT_CHECKED) {
            throw new ComputeException(
                    reduction.describe() + " overflows " + reduction.type() + "; cast the values to f64");
        }
        out.longs()[row] = negative ? -magnitude : magnitude;
    }
}
