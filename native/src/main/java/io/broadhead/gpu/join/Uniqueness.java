package io.broadhead.gpu.join;

import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.operator.Operator;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.lazy.step.Output;
import io.broadhead.lazy.step.Validate;
import java.util.List;

/// Runs a [Validate] with no round trip. A repeated key counts as a row that failed, so the CPU words the error.
public final class Uniqueness implements Operator {
    private final Terms keys;

    public Uniqueness(Validate step) {
        this.keys = new Terms(Output.all(step.schema().select(step.keys())).stream()
                .map(Output::term)
                .toList());
    }

    @Override
    public List<Shader> shaders() {
        return List.of(KeyIndex.KERNELS);
    }

    @Override
    public DeviceTable run(Work work, List<DeviceTable> inputs) {
        DeviceTable input = inputs.getFirst();
        DeviceTable table = input.tightened(work);
        var _ = KeyIndex.build(
                work, keys.of(work, table), table.rows(), input.rows().most(), work.failure());
        return table;
    }
}
