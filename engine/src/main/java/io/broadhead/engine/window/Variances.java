package io.broadhead.engine.window;

/// The variance or standard deviation of each window of Float64 values, by Welford's updates and Chan's
/// merge.
final class Variances implements Kernel {
    private static final int WORDS = 3;

    private final Operand column;
    private final long[] values;
    private final long ddof;
    private final boolean root;
    private final TwoStacks stacks = new TwoStacks();

    /// For each index of the older part, a count, a mean and a sum of squared deviations.
    private double[] older = new double[WORDS];

    private double count;
    private double mean;
    private double squares;

    Variances(Operand column, long ddof, boolean root) {
        this.column = column;
        this.values = column.words();
        this.ddof = ddof;
        this.root = root;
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
            double variance =
                    mergedSquares(WORDS * (cells.lows[i] - stacks.start())) / (double) (cells.counts[i] - ddof);
            cells.nulls[i] |= cells.counts[i] <= ddof;
            cells.setDouble(i, root ? Math.sqrt(variance) : variance);
        }
    }

    private void add(int index) {
        if (column.isValid(index)) {
            double value = Double.longBitsToDouble(values[index]);
            double distance = value - mean;
            mean += distance * (1 / ++count);
            squares += distance * (value - mean);
        }
    }

    private double mergedSquares(int at) {
        double olderCount = older[at];
        if (olderCount == 0 || count == 0) {
            return older[at + 2] + squares;
        }
        double distance = mean - older[at + 1];
        return older[at + 2] + squares + distance * distance * (olderCount * count / (olderCount + count));
    }

    private void foldOlder() {
        int capacity = WORDS * stacks.capacity(older.length / WORDS, WORDS * Double.BYTES, column.memory());
        older = capacity == older.length ? older : new double[capacity];
        clear();
        keep(stacks.older());
        for (int i = stacks.older() - 1; i >= 0; i--) {
            add(stacks.start() + i);
            keep(i);
        }
        clear();
    }

    private void keep(int i) {
        older[WORDS * i] = count;
        older[WORDS * i + 1] = mean;
        older[WORDS * i + 2] = squares;
    }

    private void clear() {
        count = 0;
        mean = 0;
        squares = 0;
    }
}
