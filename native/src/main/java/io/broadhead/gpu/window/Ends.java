package io.broadhead.gpu.window;

import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.lazy.step.Window;

/// Picks the first or last row of each window, or with `skipsNulls` the first or last that holds a value.
record Ends(Window.Call call, boolean last, boolean skipsNulls) implements Statistic {
    static final Shader KERNELS = Shader.file("window/ends.h");

    @Override
    public Shader shader() {
        return KERNELS;
    }

    @Override
    public DeviceColumn compute(Arrangement rows, Sampled windows) {
        Work work = rows.work();
        Marked candidates = skipsNulls ? windows.present() : Marked.all(rows.count());
        return work.scoped(() -> {
            Buffer picks = work.allocateInts(windows.most());
            work.dispatch(
                    KERNELS.kernel("pick_ends"),
                    windows.most(),
                    windows,
                    candidates.withList(work, rows.count()),
                    Argument.flag(last),
                    picks);
            return rows.picked(call, picks, windows.frames().count());
        });
    }
}
