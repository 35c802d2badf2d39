package io.broadhead.gpu.reshape;

import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.lazy.step.Step;
import java.util.List;

/// Gives the columns of each input in turn. Nulls fill up the shorter ones.
public record SideBySide(Step.Beside step) implements Reshaping {
    @Override
    public DeviceTable run(Work work, List<DeviceTable> inputs) {
        List<DeviceTable> settled =
                inputs.stream().map(input -> input.settled(work)).toList();
        int rows = settled.stream().mapToInt(input -> input.rows().most()).max().orElseThrow();
        return new DeviceTable(
                step.schema(),
                settled.stream()
                        .flatMap(input -> Reshaping.padded(work, input, rows).columns().stream())
                        .toList(),
                Count.of(rows));
    }
}
