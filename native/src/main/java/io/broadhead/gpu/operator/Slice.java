package io.broadhead.gpu.operator;

import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.Picks;
import io.broadhead.lazy.step.Step;
import java.util.List;

/// Keeps a range of the rows.
public record Slice(Step.Limit step) implements Operator {
    @Override
    public List<Shader> shaders() {
        return List.of();
    }

    @Override
    public DeviceTable run(Work work, List<DeviceTable> inputs) {
        DeviceTable input = inputs.getFirst();
        return input.pick(work, Picks.range(work, input.rows(), step.offset(), step.count()));
    }
}
