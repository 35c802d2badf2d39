package io.broadhead.engine.aggregate.state;

/// Where one [Statistic]'s states lie among those of all aggregates.
///
/// @param stride how many words a whole group takes
/// @param values empty unless the statistic holds a value
public record States(long[] words, int stride, int offset, HeldValues values) {
    /// Where a group's words start.
    int at(int group) {
        return group * stride + offset;
    }

    static double real(long[] words, int at) {
        return Double.longBitsToDouble(words[at]);
    }

    static void set(long[] words, int at, double value) {
        words[at] = Double.doubleToRawLongBits(value);
    }
}
