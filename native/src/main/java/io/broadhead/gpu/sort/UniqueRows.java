package io.broadhead.gpu.sort;

import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.codegen.UnsupportedStageException;
import io.broadhead.gpu.hash.Numbering;
import io.broadhead.gpu.operator.Operator;
import io.broadhead.gpu.primitive.Fill;
import io.broadhead.gpu.primitive.Marks;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.Picks;
import io.broadhead.lazy.step.Distinct;
import java.util.List;

/// Keeps at most one of the rows with equal keys. It dispatches `sort/unique.h`.
public record UniqueRows(Distinct step) implements Operator {
    private static final Shader KERNELS = Shader.file("sort/unique.h");

    public UniqueRows {
        UnsupportedStageException.requireFlat(step.schema(), step.keys());
    }

    @Override
    public List<Shader> shaders() {
        return List.of(KERNELS);
    }

    @Override
    public DeviceTable run(Work work, List<DeviceTable> inputs) {
        DeviceTable input = inputs.getFirst().tightened(work);
        DeviceTable keys = input.keeping(step.reads());
        Picks kept = switch (step.keep()) {
            case FIRST -> number(work, keys).firstRows();
            case LAST -> lastRows(work, keys);
            case NONE -> loneRows(work, keys);
        };
        return input.pick(work, kept);
    }

    private static Numbering number(Work work, DeviceTable keys) {
        return Numbering.of(work, keys.columns(), Buffer.NONE, keys.rows());
    }

    /// They are the first when the rows are read from the end.
    private static Picks lastRows(Work work, DeviceTable keys) {
        Picks backwards = Picks.reversed(work, Buffer.NONE, keys.rows());
        Picks found = number(work, keys.pick(work, backwards)).firstRows();
        return backwards.then(work, found.then(work, Picks.reversed(work, Buffer.NONE, found.count())));
    }

    private static Picks loneRows(Work work, DeviceTable keys) {
        Numbering numbering = number(work, keys).tightened(work);
        Picks firstRows = numbering.firstRows();
        Count groups = firstRows.count();
        Buffer repeated = Fill.ints(work, groups.most(), 0);
        work.dispatch(
                KERNELS.kernel("flag_repeats"),
                keys.rows().most(),
                numbering.groups(),
                firstRows.rows(),
                keys.rows(),
                repeated);
        Buffer lone = work.allocateBits(groups.most());
        work.dispatch(KERNELS.kernel("mark_zeros"), groups.most(), repeated, groups, lone);
        return firstRows.then(work, Marks.list(work, lone, groups));
    }
}
