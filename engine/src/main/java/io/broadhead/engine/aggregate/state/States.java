package io.broadhead.engine.aggregate.state;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;

/// Where one [Statistic]'s states lie among those of all aggregates.
///
/// @param stride how many words a whole group takes
/// @param values empty unless the statistic holds a value
public record States(long[] words, int stride, int offset, HeldValues values) {
    /// Where a group's words start.
    int at(int group) {
        return group * stride + offset;
    }

    /// Folds each of another's first `groups` states into the one of the same number.
    public void merge(Statistic statistic, States other, int groups) {
        long[] theirs = new long[statistic.words()];
        Vec held = statistic.held() instanceof DataType type ? new Vec(type, 1) : null;
        for (int group = 0; group < groups; group++) {
            System.arraycopy(other.words, other.at(group), theirs, 0, theirs.length);
            if (held != null) {
                held.clear();
                other.values.read(group, held, 0);
            }
            statistic.merge(this, group, theirs, held, 0);
        }
        values.account();
    }

    static double real(long[] words, int at) {
        return Double.longBitsToDouble(words[at]);
    }

    static void set(long[] words, int at, double value) {
        words[at] = Double.doubleToRawLongBits(value);
    }
}
