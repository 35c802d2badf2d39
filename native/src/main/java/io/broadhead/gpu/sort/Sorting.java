package io.broadhead.gpu.sort;

import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.codegen.UnsupportedStageException;
import io.broadhead.gpu.operator.Operator;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.Picks;
import io.broadhead.lazy.step.Step;
import java.util.List;

/// Sorts a table, or only the rows that may be among its first.
public record Sorting(Step.Sort step) implements Operator {
    public Sorting {
        UnsupportedStageException.requireFlat(
                step.schema(), step.keys().stream().map(Step.Ordering::column).toList());
    }

    @Override
    public List<Shader> shaders() {
        return List.of(KeyWord.KERNELS, RadixSort.KERNELS);
    }

    @Override
    public DeviceTable run(Work work, List<DeviceTable> inputs) {
        DeviceTable input = inputs.getFirst();
        long top = step.top().orElse(Long.MAX_VALUE);
        if (top == 0) {
            return input.pick(work, Picks.range(work, input.rows(), 0, 0));
        }
        DeviceTable rows = TopRows.pays(top, input.rows().most())
                ? input.pick(work, TopRows.candidates(work, SortKey.of(input, step.keys()), input.rows(), (int) top))
                : input;
        Picks order = RadixSort.order(work, SortKey.of(rows, step.keys()), rows.rows());
        return rows.pick(
                work,
                new Picks(
                        order.rows(), Count.of((int) Math.min(top, order.count().most())), false));
    }
}
