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

    /// The rows whose bits are set, in order.
    ///
    /// @param marks as `store_bit` writes them
    public static Picks list(Work work, Buffer marks, Count rows) {
        return work.scoped(() -> {
            int words = Math.ceilDiv(rows.most(), Integer.SIZE);
            Buffer before = work.allocateInts(words);
            work.dispatch(KERNELS.kernel("count_marks"), words, marks, rows, before);
            Count count = new Count(rows.most(), PrefixSums.inPlace(work, before, Count.of(words)));
            Buffer listed = work.allocateInts(rows.most());
            work.dispatch(KERNELS.kernel("list_marks"), rows.most(), marks, rows, before, listed);
            return new Picks(listed, count, false);
        });
    }
}
