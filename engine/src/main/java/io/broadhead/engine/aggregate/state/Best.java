package io.broadhead.engine.aggregate.state;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/// The first `k` values of a sort, as their [Ranks] in order. The first word counts those values in its low
/// half, and up to `k` nulls in its high half.
record Best(Term term, int k, boolean descending) implements Statistic {
    /// For more values than this, sorting each group costs less than a state of this size.
    static final int MOST = 16;

    private static final long ONE_NULL = 1L << 32;

    @Override
    public List<Term> inputs() {
        return List.of(term);
    }

    @Override
    public boolean skipsNulls() {
        return false;
    }

    @Override
    public int words() {
        return 1 + k;
    }

    @Override
    public void update(States states, Vec[] inputs, int[] ids, int count, IntToLongFunction positions) {
        long[] state = states.words();
        long[] ranks = new long[count];
        Vec values = inputs[0];
        new Ranks(term.type(), descending).write(values, count, ranks);
        for (int row = 0; row < count; row++) {
            int at = states.at(ids[row]);
            if (values.isNull(row)) {
                addNulls(state, at, 1);
            } else {
                offer(state, at, ranks[row]);
            }
        }
    }

    @Override
    public void merge(States states, int group, long[] other, @Nullable Vec held, int row) {
        addNulls(states.words(), states.at(group), other[0] / ONE_NULL);
        for (int i = 1; i <= (int) other[0]; i++) {
            offer(states.words(), states.at(group), other[i]);
        }
    }

    private void addNulls(long[] state, int at, long nulls) {
        state[at] += Math.min(nulls, k - state[at] / ONE_NULL) * ONE_NULL;
    }

    private void offer(long[] state, int at, long rank) {
        int place = (int) state[at];
        if (place < k) {
            state[at]++;
            place++;
        } else if (rank >= state[at + k]) {
            return;
        }
        for (; place > 1 && state[at + place - 1] > rank; place--) {
            state[at + place] = state[at + place - 1];
        }
        state[at + place] = rank;
    }

    @Override
    public void finish(Reduction reduction, States states, int group, Vec out, int row) {
        long[] state = states.words();
        int at = states.at(group);
        int values = (int) state[at];
        int size = (int) Math.min(k, values + state[at] / ONE_NULL);
        int first = out.elements().claim(size);
        out.longs()[row] = Vec.span(first, size);
        Vec elements = out.elements().own();
        Ranks ranks = new Ranks(term.type(), descending);
        for (int i = 0; i < size; i++) {
            if (i >= values) {
                elements.setNull(first + i);
                continue;
            }
            elements.setWords(first + i, ranks.word(state[at + 1 + i]), 0);
            if (elements.validity() instanceof byte[] valid) {
                valid[first + i] = 1;
            }
        }
    }
}
