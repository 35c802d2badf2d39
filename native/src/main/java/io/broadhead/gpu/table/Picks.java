package io.broadhead.gpu.table;

import io.broadhead.expr.scalar.Words;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;

/// Row numbers, which is all that a filter, a sort or a join makes. Values move only when a result leaves the device.
///
/// @param rows a 32-bit word for each
/// @param hasNulls whether one may be [#NO_ROW], which stands for a row of nulls
public record Picks(Buffer rows, Count count, boolean hasNulls) implements Argument {
    /// As in `column.h`.
    public static final int NO_ROW = -1;

    private static final Shader KERNELS = Shader.file("picks.h");

    /// Up to `length` of so many rows, from `first` on.
    public static Picks range(Work work, Count rows, long first, long length) {
        int most = Math.clamp(Math.min(rows.most() - first, length), 0, rows.most());
        Picks range = new Picks(work.allocateInts(most), work.counter(most), false);
        work.dispatch(
                KERNELS.kernel("list_range"),
                most,
                rows,
                Argument.word(first),
                Argument.word(most),
                range.rows,
                range.count.exact());
        return rows.exact().isPresent() ? range : new Picks(range.rows, Count.of(most), false);
    }

    /// All of so many rows, and then rows of nulls until there are at least `least`.
    public static Picks padded(Work work, Count rows, int least) {
        int most = Math.max(rows.most(), least);
        Picks padded = new Picks(work.allocateInts(most), work.counter(most), true);
        work.dispatch(
                KERNELS.kernel("list_padded"), most, rows, Argument.word(least), padded.rows, padded.count.exact());
        return padded;
    }

    /// Some rows from the last to the first.
    ///
    /// @param rows none of them [#NO_ROW], or [Buffer#NONE] for the first `count`
    public static Picks reversed(Work work, Buffer rows, Count count) {
        Buffer listed = work.allocateInts(count.most());
        work.dispatch(KERNELS.kernel("list_reversed"), count.most(), rows, count, listed);
        return new Picks(listed, count, false);
    }

    /// Copies row numbers, as those of a column that has `before` other rows first.
    ///
    /// @param rows [Buffer#NONE] for the first `count`
    public static void copy(Work work, Buffer rows, int count, long before, Buffer to) {
        work.dispatch(KERNELS.kernel("list_shifted"), count, rows, Argument.word(count), Argument.word(before), to);
    }

    /// The same rows with their count [tightened][Work#tighten].
    public Picks tightened(Work work) {
        return new Picks(rows, work.tighten(count), hasNulls);
    }

    /// The same rows with their count [settled][Work#settle].
    public Picks settled(Work work) {
        return new Picks(rows, Count.of(work.settle(count)), hasNulls);
    }

    /// The rows that `later` picks from among these.
    public Picks then(Work work, Picks later) {
        Buffer both = work.allocateInts(later.count.most());
        work.dispatch(KERNELS.kernel("take_picks"), later.count.most(), rows, later.rows, both, later.count);
        return new Picks(both, later.count, hasNulls || later.hasNulls);
    }

    /// As `{ GLOBAL const uint* rows; Count count; }`.
    @Override
    public void writeTo(Words words) {
        words.address(rows);
        count.writeTo(words);
    }
}
