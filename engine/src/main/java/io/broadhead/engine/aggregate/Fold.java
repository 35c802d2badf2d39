package io.broadhead.engine.aggregate;

import io.broadhead.engine.aggregate.state.StoredRun;
import io.broadhead.engine.simd.Simd;
import java.lang.reflect.Method;

/// A way to reduce 64-bit operands to a state, in any order.
enum Fold {
    /// Adds operands of 0 or 1.
    COUNT(1, 0, "count", long.class),
    /// Adds signed operands exactly. The total is `word0 + word1 * 2^64`, with **both** words signed.
    SUM(2, 0, "sum", long.class),
    /// Adds Float64 operands. The word is the total's bits.
    FLOAT_SUM(1, 0, "floatSum", double.class),
    /// Keeps the greatest signed operand.
    MAX(1, Long.MIN_VALUE, "max", long.class);

    private final int words;
    private final long initial;

    private final String step;
    private final Class<?> operand;

    Fold(int words, long initial, String step, Class<?> operand) {
        this.words = words;
        this.initial = initial;
        this.step = step;
        this.operand = operand;
    }

    /// How many `long`s the state takes.
    int words() {
        return words;
    }

    /// What each word holds before any row. As an operand, it changes nothing.
    long initial() {
        return initial;
    }

    /// Folds another state into the one at `state[at]`. Only a sum reads `second`.
    void merge(long[] state, int at, long first, long second) {
        switch (this) {
            case COUNT -> Folds.count(state, at, first);
            case SUM -> {
                Folds.sum(state, at, first);
                if (second != 0) {
                    state[Folds.carry(state, at)] += second;
                }
            }
            case FLOAT_SUM -> Folds.floatSum(state, at, Double.longBitsToDouble(first));
            case MAX -> Folds.max(state, at, first);
        }
    }

    /// Folds each row `i` of other states into the group `ids[i]`.
    void merge(Groups.Word word, int[] ids, long[] first, long[] second, int count) {
        long[] state = word.array();
        for (int row = 0; row < count; row++) {
            merge(state, word.index(ids[row]), first[row], second[row]);
        }
    }

    /// The method of [Folds] that takes one operand.
    Method step() {
        try {
            return Folds.class.getMethod(step, long[].class, int.class, operand);
        } catch (NoSuchMethodException e) {
            throw new LinkageError("no step for " + this, e);
        }
    }

    /// Folds one batch's operands into the state at `state[at]`.
    void reduce(long[] state, int at, long[] operands, int from, int to, Simd simd) {
        switch (this) {
            case COUNT -> Folds.count(state, at, simd.sum(operands, from, to));
            case SUM ->
                addExactly(
                        state,
                        at,
                        new StoredRun.Total(simd.sum(operands, from, to), simd.sumTopHalves(operands, from, to)));
            case FLOAT_SUM -> Folds.floatSum(state, at, simd.sumFloats(operands, from, to));
            case MAX -> Folds.max(state, at, simd.max(operands, from, to));
        }
    }

    /// Adds one batch's total to a [#SUM]. It lies less than 2^44 above the top halves' share, which settles its second
    /// word.
    static void addExactly(long[] state, int at, StoredRun.Total total) {
        SUM.merge(state, at, total.wrapped(), (total.topHalves() - (total.wrapped() >> 32) + (1L << 31)) >> 32);
    }
}
