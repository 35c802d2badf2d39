package io.broadhead.engine.aggregate.holistic;

import io.broadhead.engine.aggregate.state.GroupColumn;
import io.broadhead.engine.aggregate.state.Ranks;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Floats;
import java.util.Arrays;

/// Each group's exact quantile of values that have [Ranks], found by selection. Only f64 values are interpolated.
final class Quantiles {

    private static final int MOST_TO_SORT = 8;

    private Quantiles() {}

    static Column of(Members members, String column, Quantile quantile, boolean skipsNans, MemoryBudget memory) {
        Members.Ranked ranked = members.ranked(column);
        long[] ranks = ranked.ranks();
        DataType type = members.table().schema().dtype(column).decoded();
        Ranks order = new Ranks(type, false);
        return GroupColumn.of(type, members.groups(), memory, (group, out, row) -> {
            int from = ranked.starts()[group];
            int to = ranked.starts()[group + 1];
            int count = (skipsNans && type instanceof DataType.Floating ? partition(ranks, from, to, Ranks.NAN) : to)
                    - from;
            if (count == 0) {
                out.setNull(row);
            } else {
                out.setWords(row, word(order, ranks, from, from + count, quantile.position(count)), 0);
            }
        });
    }

    /// The value at a position among some ranks, which it rearranges.
    static long word(Ranks order, long[] ranks, int from, int to, double position) {
        int index = from + (int) position;
        double fraction = position - (int) position;
        int end = select(ranks, from, to, index);
        long next = Long.MAX_VALUE;
        for (int i = index + 1, last = end > index + 1 ? index + 2 : to; fraction > 0 && i < last; i++) {
            next = Math.min(next, ranks[i]);
        }
        return fraction == 0
                ? order.word(ranks[index])
                : Double.doubleToRawLongBits(Floats.between(order.real(ranks[index]), order.real(next), fraction));
    }

    /// Puts at `index` the word that a sort would, with no lesser one after it. The words from there up to the
    /// index that it gives are all as a sort would put them.
    ///
    /// After too many bad pivots it sorts, so no input makes it quadratic.
    static int select(long[] words, int start, int end, int index) {
        int from = start;
        int to = end;
        for (int tries = 2 * (Integer.SIZE - Integer.numberOfLeadingZeros(to - from));
                tries > 0 && to - from > MOST_TO_SORT;
                tries--) {
            int quarter = (to - from) / 4;
            long a = words[from + quarter];
            long b = words[from + 2 * quarter];
            long pivot = Math.max(Math.min(a, b), Math.min(Math.max(a, b), words[from + 3 * quarter]));
            int split = partition(words, from, to, pivot);
            if (split == from) {
                // The pivot is the least word, so its copies can be set aside together.
                split = pivot == Long.MAX_VALUE ? to : partition(words, from, to, pivot + 1);
                if (index < split) {
                    return split;
                }
            }
            if (index < split) {
                to = split;
            } else {
                from = split;
            }
        }
        Arrays.sort(words, from, to);
        return to;
    }

    /// Moves the words below `bound` to the front without a branch, and gives where they end.
    private static int partition(long[] words, int from, int to, long bound) {
        int split = from;
        for (int i = from; i < to; i++) {
            long word = words[i];
            words[i] = words[split];
            words[split] = word;
            long difference = word - bound;
            split += (int) ((difference ^ ((word ^ bound) & (difference ^ word))) >>> 63);
        }
        return split;
    }
}
