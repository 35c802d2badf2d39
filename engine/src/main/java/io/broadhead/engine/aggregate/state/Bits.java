package io.broadhead.engine.aggregate.state;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/// The bitwise and, or or exclusive or of integers or Booleans.
record Bits(Term term, Aggregation function) implements Statistic {
    private static final int STARTED = 0;

    /// For an and it is the complement, so that it too starts at zero.
    private static final int BITS = 1;

    @Override
    public List<Term> inputs() {
        return List.of(term);
    }

    @Override
    public int words() {
        return 2;
    }

    private long flips() {
        return function == Aggregation.BITWISE_AND ? -1 : 0;
    }

    @Override
    public void update(States states, Vec[] inputs, int[] ids, int count, IntToLongFunction positions) {
        for (int row = 0; row < count; row++) {
            fold(states, ids[row], 1, inputs[0].word(row) ^ flips());
        }
    }

    @Override
    public void merge(States states, int group, long[] other, @Nullable Vec held, int row) {
        fold(states, group, other[STARTED], other[BITS]);
    }

    private void fold(States states, int group, long started, long bits) {
        long[] state = states.words();
        int at = states.at(group);
        state[at + STARTED] |= started;
        state[at + BITS] = function == Aggregation.BITWISE_XOR ? state[at + BITS] ^ bits : state[at + BITS] | bits;
    }

    @Override
    public void finish(Reduction reduction, States states, int group, Vec out, int row) {
        if (states.words()[states.at(group) + STARTED] == 0) {
            out.setNull(row);
        } else {
            out.setWords(row, states.words()[states.at(group) + BITS] ^ flips(), 0);
        }
    }
}
