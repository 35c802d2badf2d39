package io.broadhead.engine.aggregate.state;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/// The least or greatest of values that no single word can rank: strings and long decimals.
record Extreme(Term term, boolean greatest) implements Statistic {
    @Override
    public List<Term> inputs() {
        return List.of(term);
    }

    @Override
    public int words() {
        return 0;
    }

    @Override
    public DataType held() {
        return term.type().decoded();
    }

    @Override
    public void update(States states, Vec[] inputs, int[] ids, int count, IntToLongFunction positions) {
        for (int row = 0; row < count; row++) {
            offer(states.values(), ids[row], inputs[0], row);
        }
    }

    @Override
    public void merge(States states, int group, long[] other, @Nullable Vec held, int row) {
        if (!requireNonNull(held).isNull(row)) {
            offer(states.values(), group, held, row);
        }
    }

    private void offer(HeldValues best, int group, Vec values, int row) {
        if (best.isNull(group) || (greatest ? 1 : -1) * best.compare(values, row, group) > 0) {
            best.set(group, values, row);
        }
    }

    @Override
    public void finish(Reduction reduction, States states, int group, Vec out, int row) {
        states.values().read(group, out, row);
    }
}
