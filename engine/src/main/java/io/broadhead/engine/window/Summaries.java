package io.broadhead.engine.window;

import io.broadhead.engine.aggregate.state.HeldValues;
import io.broadhead.engine.aggregate.state.States;
import io.broadhead.engine.aggregate.state.Statistic;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/// An aggregate of each window of f64 values, from the states that a group-by keeps for it.
final class Summaries implements Kernel {
    /// The groups of `states`.
    private static final int FOLD = 0;

    private static final int WINDOW = 1;

    private final Reduction reduction;
    private final Statistic statistic;
    private final Operand column;
    private final List<long[]> values;
    private final int words;
    private final States states;
    private final Vec[] row;
    private final Vec result = new Vec(DataType.FLOAT64, 1);
    private final int[] fold = {FOLD};
    private final TwoStacks stacks = new TwoStacks();
    private long[] older;

    /// The arguments are null at the same rows.
    Summaries(Compound.Aggregate function, List<Operand> arguments) {
        this.reduction =
                Reduction.of(function, Collections.nCopies(arguments.size(), new Term.Column("", DataType.FLOAT64)));
        this.statistic = Statistic.of(reduction).orElseThrow();
        this.column = arguments.getFirst();
        this.values = arguments.stream().map(Operand::words).toList();
        this.words = statistic.words();
        this.states = new States(new long[2 * words], words, 0, new HeldValues(DataType.FLOAT64, column.memory()));
        this.row = arguments.stream().map(_ -> new Vec(DataType.FLOAT64, 1)).toArray(Vec[]::new);
        this.older = new long[words];
    }

    @Override
    public void fill(Cells cells) {
        for (int i = 0; i < cells.size; i++) {
            int high = cells.highs[i];
            if (stacks.turns(cells.lows[i], high)) {
                foldOlder();
            }
            for (int index = stacks.extend(high); index < high; index++) {
                add(index);
            }
            System.arraycopy(older, words * (cells.lows[i] - stacks.start()), states.words(), WINDOW * words, words);
            statistic.merge(states, WINDOW, states.words(), null, 0);
            result.noNulls();
            statistic.finish(reduction, states, WINDOW, result, 0);
            cells.nulls[i] |= result.isNull(0);
            cells.words[i] = result.longs()[0];
        }
    }

    private void add(int index) {
        if (column.isValid(index)) {
            for (int i = 0; i < row.length; i++) {
                row[i].longs()[0] = values.get(i)[index];
            }
            statistic.update(states, row, fold, 1, position -> position);
        }
    }

    private void foldOlder() {
        int capacity = words * stacks.capacity(older.length / words, words * Long.BYTES, column.memory());
        older = capacity == older.length ? older : new long[capacity];
        Arrays.fill(states.words(), 0);
        for (int i = stacks.older(); i >= 0; i--) {
            if (i < stacks.older()) {
                add(stacks.start() + i);
            }
            System.arraycopy(states.words(), 0, older, words * i, words);
        }
        Arrays.fill(states.words(), 0);
    }
}
