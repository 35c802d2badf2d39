package io.broadhead.engine.window;

import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Floats;

/// Picks the least or greatest value of each window. A NaN is picked only where there is nothing else.
final class Extremes implements Kernel {
    private static final int NONE = -1;

    private final Operand column;

    /// A word for each value, which is greater the better the value is.
    private final long[] merits;

    private final TwoStacks stacks = new TwoStacks();
    private int[] older = {NONE};
    private int newer = NONE;

    /// The values of `column` fit one word.
    Extremes(Operand column, boolean greatest) {
        this.column = column;
        this.merits = column.words();
        long flips = (greatest ? 0 : -1) ^ (column.type().equals(DataType.UINT64) ? Long.MIN_VALUE : 0);
        boolean floating = column.type() instanceof DataType.Floating;
        for (int i = 0; i < column.size(); i++) {
            merits[i] =
                    (floating ? Floats.orderKey(Double.longBitsToDouble(merits[i]), Long.MIN_VALUE ^ flips) : merits[i])
                            ^ flips;
        }
    }

    @Override
    public void fill(Cells cells) {
        for (int i = 0; i < cells.size; i++) {
            int high = cells.highs[i];
            if (stacks.turns(cells.lows[i], high)) {
                foldOlder();
                newer = NONE;
            }
            for (int index = stacks.extend(high); index < high; index++) {
                newer = column.isValid(index) ? better(newer, index) : newer;
            }
            cells.words[i] = better(older[cells.lows[i] - stacks.start()], newer);
        }
    }

    private int better(int a, int b) {
        return a == NONE || (b != NONE && merits[b] > merits[a]) ? b : a;
    }

    private void foldOlder() {
        int capacity = stacks.capacity(older.length, Integer.BYTES, column.memory());
        older = capacity == older.length ? older : new int[capacity];
        older[stacks.older()] = NONE;
        for (int i = stacks.older() - 1; i >= 0; i--) {
            int index = stacks.start() + i;
            older[i] = column.isValid(index) ? better(index, older[i + 1]) : older[i + 1];
        }
    }
}
