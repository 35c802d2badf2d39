package io.broadhead.gpu.join;

import io.broadhead.gpu.primitive.Fill;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.Picks;

/// For each probing row, a `Range` of places in a list of held rows.
record Ranges(Buffer ranges, Count rows, Buffer listed) implements Candidates {
    static Ranges allocate(Work work, Count rows, Buffer listed) {
        return new Ranges(work.allocateInts(2L * rows.most()), rows, listed);
    }

    /// For each number below `numbers`, the places where it stands in a sorted list.
    static Ranges ofRuns(Work work, Picks sorted, Count numbers, Buffer listed) {
        Ranges runs = new Ranges(Fill.ints(work, 2L * numbers.most(), 0), numbers, listed);
        work.dispatch(Pairs.KERNELS.kernel("bound_runs"), sorted.count().most(), sorted, runs.ranges);
        return runs;
    }

    /// The ranges of those rows. That of no row is empty.
    Ranges pick(Work work, Picks picks) {
        Ranges taken = allocate(work, picks.count(), listed);
        work.dispatch(Pairs.KERNELS.kernel("take_ranges"), picks.count().most(), ranges, picks, taken.ranges);
        return taken;
    }

    /// Up to `length` candidates from the `first` on, of each row that has no partner yet.
    Ranges slice(Work work, Partners partners, long first, long length) {
        Ranges parts = allocate(work, rows, listed);
        work.dispatch(
                Pairs.KERNELS.kernel("slice_ranges"),
                rows.most(),
                ranges,
                partners.picks(),
                Argument.word(first),
                Argument.word(length),
                parts.ranges);
        return parts;
    }
}
