package io.broadhead.gpu.window;

import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.group.Aggregates;
import io.broadhead.gpu.hash.GroupIds;
import io.broadhead.gpu.hash.Groups;
import io.broadhead.gpu.primitive.Fill;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.Picks;
import io.broadhead.lazy.step.Step;
import io.broadhead.lazy.step.Window;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The aggregates of whole partitions. The group-by's kernels fold the rows as they lie, and each row picks its
/// partition's result.
final class Totals {
    private final Schema schema;
    private final Aggregates aggregates;

    Totals(Window step) {
        List<Reduction> reductions =
                step.measures().stream().map(Step.Measure::reduction).toList();
        this.schema = step.schema()
                .select(step.measures().stream().map(Step.Measure::name).toList());
        this.aggregates = new Aggregates(reductions, !step.partitionBy().isEmpty());
    }

    List<Shader> shaders() {
        return aggregates.shaders();
    }

    /// `groups` is null if the table is one partition.
    DeviceTable run(Work work, DeviceTable table, @Nullable GroupIds groups) {
        Count rows = table.rows();
        return work.scoped(() -> {
            Groups partitions = groups == null ? Groups.ONE : groups.groups(work);
            Picks spread = new Picks(groups == null ? Fill.ints(work, rows.most(), 0) : groups.ids(), rows, false);
            return new DeviceTable(schema, aggregates.run(work, table, partitions), partitions.count())
                    .pick(work, spread);
        });
    }
}
