package io.broadhead.gpu.window;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.Compound;
import io.broadhead.expr.Schema;
import io.broadhead.expr.WindowFunction;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.codegen.UnsupportedStageException;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.NewColumn;
import io.broadhead.lazy.step.Window;
import java.util.List;

/// Fills the nulls that have a value on both sides, with the nearer one or on the line between them.
record Interpolating(Window.Call call, Compound.Window head) implements Routine {
    static Interpolating of(Window.Call call, Compound.Window head, Schema input) {
        UnsupportedStageException.requireFlat(input, call.operands());
        return new Interpolating(call, head);
    }

    @Override
    public List<Shader> shaders() {
        return List.of(Ends.KERNELS);
    }

    @Override
    public DeviceColumn run(Arrangement rows) {
        Work work = rows.work();
        int most = rows.count().most();
        String values = call.operands().getFirst();
        Marked present = rows.present(values).withList(work, rows.count());
        boolean placed = head.function() == WindowFunction.INTERPOLATE_BY;
        if (!placed && head.options().flag("nearest")) {
            Buffer picks = work.allocateInts(most);
            work.dispatch(Ends.KERNELS.kernel("pick_nearer"), most, rows.partitions(), present, picks);
            return rows.picked(call, picks, rows.count());
        }
        Argument places =
                placed ? Argument.array(List.of(rows.numbers(call.operands().getLast()))) : Buffer.NONE;
        NewColumn filled = NewColumn.of(work, Layout.LONG, most, true);
        work.dispatch(
                Ends.KERNELS.kernel("interpolate"),
                most,
                rows.partitions(),
                present,
                rows.numbers(values),
                places,
                filled);
        return filled.written(call.type(), List.of());
    }
}
