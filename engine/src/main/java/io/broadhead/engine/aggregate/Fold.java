package io.broadhead.engine.aggregate;

/// A way to reduce 64-bit operands to a state, in any order.
public enum Fold {
    /// Adds operands of 0 or 1.
    COUNT(1, 0),
    /// Adds signed operands exactly. The total is `word0 + word1 * 2^64`, with **both** words signed.
    SUM(2, 0),
    /// Adds Float64 operands. The word is the total's bits.
    FLOAT_SUM(1, 0),
    /// Keeps the greatest signed operand.
    MAX(1, Long.MIN_VALUE);

    private final int words;
    private final long initial;

    Fold(int words, long initial) {
        this.words = words;
        this.initial = initial;
    }

    /// How many `long`s the state takes.
    public int words() {
        return words;
    }

    /// What each word holds before any row. As an operand, it changes nothing.
    public long initial() {
        return initial;
    }

    /// Folds another state into the one at `state[at]`. Only a sum reads `second`.
    void merge(long[] state, int at, long first, long second) {
        switch (this) {
            case COUNT -> Folds.count(state, at, first);
            case SUM -> {
                Folds.sum(state, at, first);
                state[at + 1] += second;
            }
            case FLOAT_SUM -> Folds.floatSum(state, at, Double.longBitsToDouble(first));
            case MAX -> Folds.max(state, at, first);
        }
    }
}
