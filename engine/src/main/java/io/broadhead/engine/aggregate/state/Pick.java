package io.broadhead.engine.aggregate.state;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/// The first or last row's value. Its word is that row's claim: a positive number, of which the greatest
/// wins.
record Pick(Term term, boolean last, boolean skipsNulls) implements Statistic {
    @Override
    public List<Term> inputs() {
        return List.of(term);
    }

    @Override
    public int words() {
        return 1;
    }

    @Override
    public DataType held() {
        return term.type().decoded();
    }

    /// The best claims are tried first, so that a batch copies one value for each group at most.
    @Override
    public void update(States states, Vec[] inputs, int[] ids, int count, IntToLongFunction positions) {
        for (int i = 0; i < count; i++) {
            int row = last ? count - 1 - i : i;
            long position = positions.applyAsLong(row);
            offer(states, ids[row], last ? position + 1 : Long.MAX_VALUE - position, inputs[0], row);
        }
    }

    @Override
    public void merge(States states, int group, long[] other, @Nullable Vec held, int row) {
        offer(states, group, other[0], requireNonNull(held), row);
    }

    private static void offer(States states, int group, long claim, Vec values, int row) {
        if (claim > states.words()[states.at(group)]) {
            states.words()[states.at(group)] = claim;
            states.values().set(group, values, row);
        }
    }

    @Override
    public void finish(Reduction reduction, States states, int group, Vec out, int row) {
        states.values().read(group, out, row);
    }
}
