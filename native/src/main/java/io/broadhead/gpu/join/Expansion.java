package io.broadhead.gpu.join;

import io.broadhead.gpu.primitive.PrefixSums;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.NoRoom;
import io.broadhead.gpu.runtime.Work;

/// Numbers the pairs of some [Ranges] in the order of their probing rows, so that any run of them can be written.
///
/// @param before for each probing row, how many pairs the earlier ones have
record Expansion(Ranges ranges, Buffer before, long total) {
    /// The kernels number pairs with 32 bits.
    private static final long MOST_PAIRS = (1L << Integer.SIZE) - 1;

    /// Counts the pairs, which takes a round trip.
    ///
    /// @param pads whether a row with no candidate gives a pair, with a row of nulls
    /// @throws NoRoom if they are too many to number
    static Expansion of(Work work, Ranges ranges, boolean pads) {
        Count rows = ranges.rows();
        Buffer before = work.allocateInts(rows.most());
        work.dispatch(
                Pairs.KERNELS.kernel("count_pairs"), rows.most(), ranges.ranges(), rows, Argument.flag(pads), before);
        long total = PrefixSums.settled(work, before, rows);
        if (total > MOST_PAIRS) {
            throw new NoRoom("the join has " + total + " candidate pairs, which are too many for the device");
        }
        return new Expansion(ranges, before, total);
    }

    /// All pairs of the ranges.
    ///
    /// @throws NoRoom if they are too many
    static Pairs all(Work work, Ranges ranges, boolean pads) {
        return work.scoped(() -> {
            Expansion expansion = of(work, ranges, pads);
            return expansion.write(work, 0, expansion.total, pads);
        });
    }

    /// Up to `length` pairs from the `first` on.
    Pairs write(Work work, long first, long length, boolean padded) {
        long count = Math.min(length, total - first);
        Pairs pairs = Pairs.allocate(work, count, false, padded);
        work.dispatch(
                Pairs.KERNELS.kernel("write_pairs"),
                count,
                ranges.ranges(),
                ranges.rows(),
                before,
                ranges.listed(),
                Argument.word(first),
                Argument.word(count),
                pairs.probing().rows(),
                pairs.held().rows());
        return pairs;
    }
}
