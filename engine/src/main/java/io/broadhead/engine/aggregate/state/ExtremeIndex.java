package io.broadhead.engine.aggregate.state;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/// The index among a group's rows of the first that holds its least or greatest value, which has [Ranks].
public record ExtremeIndex(Term term, boolean greatest) implements Statistic {
    private static final int ROWS = 0;

    /// The index plus one, or 0 while there is no value.
    private static final int PLACE = 1;

    private static final int RANK = 2;

    @Override
    public List<Term> inputs() {
        return List.of(term);
    }

    @Override
    public boolean skipsNulls() {
        return false;
    }

    @Override
    public boolean followsOrder() {
        return true;
    }

    @Override
    public int words() {
        return RANK + 1;
    }

    private Ranks ranks() {
        return new Ranks(term.type(), greatest);
    }

    private long[] ranksOf(Vec values, int count) {
        long[] ranks = new long[count];
        ranks().writeNullsLast(values, count, ranks);
        return ranks;
    }

    @Override
    public void update(States states, Vec[] inputs, int[] ids, int count, IntToLongFunction positions) {
        long[] state = states.words();
        long[] ranks = ranksOf(inputs[0], count);
        for (int row = 0; row < count; row++) {
            int at = states.at(ids[row]);
            long place = ++state[at + ROWS];
            if ((ranks[row] < state[at + RANK] || state[at + PLACE] == 0) && !inputs[0].isNull(row)) {
                state[at + PLACE] = place;
                state[at + RANK] = ranks[row];
            }
        }
    }

    /// It declines where only nulls and values that rank as they do are left to choose from.
    @Override
    public boolean addAtOnce(States states, int group, Vec[] inputs, int count) {
        long[] ranks = ranksOf(inputs[0], count);
        int row = Ranks.firstOf(ranks, count);
        if (inputs[0].isNull(row)) {
            return false;
        }
        merge(states, group, new long[] {count, row + 1L, ranks[row]}, null, 0);
        return true;
    }

    /// It takes only rows that hold no new extreme.
    @Override
    public boolean addStored(States states, int group, StoredRun values) {
        long[] state = states.words();
        int at = states.at(group);
        if (state[at + PLACE] == 0 || ranks().mayPrecede(values, state[at + RANK])) {
            return false;
        }
        state[at + ROWS] += values.count();
        return true;
    }

    @Override
    public void merge(States states, int group, long[] other, @Nullable Vec held, int row) {
        long[] state = states.words();
        int at = states.at(group);
        if (other[PLACE] > 0 && (state[at + PLACE] == 0 || other[RANK] < state[at + RANK])) {
            state[at + PLACE] = state[at + ROWS] + other[PLACE];
            state[at + RANK] = other[RANK];
        }
        state[at + ROWS] += other[ROWS];
    }

    @Override
    public void finish(Reduction reduction, States states, int group, Vec out, int row) {
        long place = states.words()[states.at(group) + PLACE];
        if (place == 0) {
            out.setNull(row);
        } else {
            out.setWords(row, place - 1, 0);
        }
    }
}
