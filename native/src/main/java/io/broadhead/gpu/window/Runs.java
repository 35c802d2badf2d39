package io.broadhead.gpu.window;

import io.broadhead.expr.scalar.Words;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.sort.SortKey;
import io.broadhead.gpu.sort.SortKeys;
import java.util.List;

/// All positions, cut into partitions or into runs of ties, as `Runs` in `window/marked.h`.
record Runs(Marked starts, Count rows) implements Argument {
    static Runs one(Count rows) {
        return new Runs(Marked.all(rows), rows);
    }

    /// These runs, cut again wherever a key differs from the one before it.
    Runs split(Work work, List<SortKey> keys) {
        if (keys.isEmpty()) {
            return this;
        }
        Shader.Kernel split = Arrangement.KERNELS.kernel("split_runs");
        Marked finer = Marked.by(work, rows, bits -> work.dispatch(split, rows.most(), this, new SortKeys(keys), bits));
        return new Runs(finer.withList(work, rows), rows);
    }

    @Override
    public void writeTo(Words words) {
        starts.writeTo(words);
        rows.writeTo(words);
    }
}
