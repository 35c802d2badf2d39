package io.broadhead.gpu.group;

import io.broadhead.expr.DataType;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.operator.Projection;
import io.broadhead.gpu.primitive.Marks;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import java.util.List;
import java.util.stream.Stream;

/// Finds the values that an aggregate sees, as the first column of some [Members].
final class Values {
    /// What it leaves out, besides the rows that fail its filter.
    enum Skipped {
        NOTHING,
        NULLS,
        NULLS_AND_NANS
    }

    private final Projection operands;
    private final Skipped skipped;

    Values(Reduction reduction, Skipped skipped) {
        this.operands = Projection.ofOperands(
                List.of(),
                Stream.concat(Stream.of(reduction.argument()), Stream.ofNullable(reduction.filter()))
                        .toList());
        this.skipped = skipped;
    }

    List<Shader> shaders() {
        return Stream.concat(operands.shaders().stream(), Stream.of(Sequences.KERNELS))
                .toList();
    }

    Members of(Work work, Members all) {
        Members members = all.with(operands.run(work, all.table()));
        if (members.table().columns().size() > 1) {
            members = keep(work, members, members.table().columns().getLast(), true, false);
        }
        DeviceColumn values = members.values();
        boolean dropsNan = skipped == Skipped.NULLS_AND_NANS && values.type().decoded() instanceof DataType.Floating;
        return dropsNan || (skipped != Skipped.NOTHING && values.mayHaveNulls())
                ? keep(work, members, values, false, dropsNan)
                : members;
    }

    private static Members keep(Work work, Members members, DeviceColumn by, boolean dropsFalse, boolean dropsNan) {
        Count rows = members.rows();
        Buffer marks = work.allocateBits(rows.most());
        work.dispatch(
                Sequences.KERNELS.kernel("mark_kept"),
                rows.most(),
                by,
                Argument.flag(dropsFalse),
                Argument.flag(dropsNan),
                rows,
                marks);
        Members kept = members.pick(work, Marks.list(work, marks, rows));
        return kept.with(kept.table().tightened(work));
    }
}
