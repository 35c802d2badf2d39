package io.broadhead.engine.window;

import io.broadhead.engine.memory.MemoryBudget;

/// The sum or mean of each window of floats.
final class FloatSums implements Kernel {
    private final long[] values;
    private final boolean mean;
    private final MemoryBudget memory;
    private final TwoStacks stacks = new TwoStacks();
    private double[] older = new double[1];
    private double newer;

    FloatSums(Operand values, boolean mean) {
        this.values = values.words();
        this.mean = mean;
        this.memory = values.memory();
    }

    @Override
    public void fill(Cells cells) {
        double sum = newer;
        for (int i = 0; i < cells.size; i++) {
            int high = cells.highs[i];
            if (stacks.turns(cells.lows[i], high)) {
                foldOlder();
                sum = 0;
            }
            int index = stacks.extend(high);
            // Most windows gain one row, for which entering a loop costs more than the addition.
            sum = index + 1 == high ? sum + Double.longBitsToDouble(values[index]) : plus(sum, index, high);
            double total = older[cells.lows[i] - stacks.start()] + sum;
            cells.setDouble(i, mean ? total / cells.counts[i] : total);
        }
        newer = sum;
    }

    private double plus(double start, int from, int to) {
        double sum = start;
        for (int index = from; index < to; index++) {
            sum += Double.longBitsToDouble(values[index]);
        }
        return sum;
    }

    private void foldOlder() {
        int capacity = stacks.capacity(older.length, Double.BYTES, memory);
        older = capacity == older.length ? older : new double[capacity];
        double sum = 0;
        older[stacks.older()] = sum;
        for (int i = stacks.older() - 1; i >= 0; i--) {
            sum += Double.longBitsToDouble(values[stacks.start() + i]);
            older[i] = sum;
        }
    }
}
