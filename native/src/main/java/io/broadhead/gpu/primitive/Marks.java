package io.broadhead.gpu.primitive;

import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.Picks;

/// Dispatches `marks.h`.
public final class Marks {
    private static final Shader KERNELS = Shader.file("marks.h");

    private Marks() {}

    /// Bits that have been counted.
    ///
    /// @param before how many marks come before each word of the bits
    public record Counted(Buffer bits, Buffer before, Count total) {}

    /// The rows whose bits are set, in order.
    ///
    /// @param marks as `store_bit` writes them
    public static Picks list(Work work, Buffer marks, Count rows) {
        return work.scoped(() -> list(work, count(work, marks, rows), rows));
    }

    public static Counted count(Work work, Buffer marks, Count rows) {
        int words = Math.ceilDiv(rows.most(), Integer.SIZE);
        Buffer before = work.allocateInts(words);
        work.dispatch(KERNELS.kernel("count_marks"), words, marks, rows, before);
        return new Counted(marks, before, new Count(rows.most(), PrefixSums.inPlace(work, before, Count.of(words))));
    }

    public static Picks list(Work work, Counted marks, Count rows) {
        Buffer listed = work.allocateInts(rows.most());
        work.dispatch(KERNELS.kernel("list_marks"), rows.most(), marks.bits, rows, marks.before, listed);
        return new Picks(listed, marks.total, false);
    }
}
