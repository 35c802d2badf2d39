package io.broadhead.engine.aggregate;

/// The CPU's step for each [Fold]. Generated kernels call these, and the JIT inlines them.
public final class Folds {
    private Folds() {}

    public static void count(long[] state, int at, long operand) {
        state[at] += operand;
    }

    public static void sum(long[] state, int at, long operand) {
        long before = state[at];
        long after = before + operand;
        state[at] = after;
        if (((before ^ after) & (operand ^ after)) < 0) {
            state[carry(state, at)] += operand >> 63 | 1;
        }
    }

    public static void floatSum(long[] state, int at, double operand) {
        state[at] = Double.doubleToRawLongBits(Double.longBitsToDouble(state[at]) + operand);
    }

    public static void max(long[] state, int at, long operand) {
        state[at] = Math.max(state[at], operand);
    }

    /// Where the second word of a sum lies: see [Slots].
    static int carry(long[] state, int at) {
        return state.length / 2 + at;
    }
}
