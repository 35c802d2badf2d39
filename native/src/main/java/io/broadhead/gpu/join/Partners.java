package io.broadhead.gpu.join;

import io.broadhead.gpu.primitive.Fill;
import io.broadhead.gpu.primitive.Marks;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.Picks;

/// For each row of one side, a row of the other or [Picks#NO_ROW].
record Partners(Buffer others, Count rows) implements Candidates {
    static Partners none(Work work, Count rows) {
        return new Partners(Fill.ints(work, rows.most(), Picks.NO_ROW), rows);
    }

    /// Gives a partner to each row that is in some pair and has none yet.
    ///
    /// @param own each pair's row on this side
    /// @param other each pair's row on the other, or [Buffer#NONE] if that is the pair's number
    Partners note(Work work, Picks own, Buffer other) {
        work.dispatch(Pairs.KERNELS.kernel("note_partners"), own.count().most(), own, other, others);
        return this;
    }

    /// The partners of the other side's rows.
    Partners inverse(Work work, Count otherRows) {
        return none(work, otherRows).note(work, picks(), Buffer.NONE);
    }

    Picks picks() {
        return new Picks(others, rows, true);
    }

    /// The rows that have a partner, or those that have none, in order.
    Picks list(Work work, boolean matched) {
        return work.scoped(() -> {
            Buffer marks = work.allocateBits(rows.most());
            work.dispatch(Pairs.KERNELS.kernel("mark_partners"), rows.most(), picks(), Argument.flag(matched), marks);
            return Marks.list(work, marks, rows);
        });
    }

    /// Each probing row with its partner.
    ///
    /// @param pads whether a row with none is kept, beside a row of nulls
    Pairs pairs(Work work, boolean pads) {
        if (pads) {
            return new Pairs(Picks.range(work, rows, 0, rows.most()), picks());
        }
        Picks matched = list(work, true);
        return new Pairs(matched, new Picks(others, rows, false).then(work, matched));
    }
}
