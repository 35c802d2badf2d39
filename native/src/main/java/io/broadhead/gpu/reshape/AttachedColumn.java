package io.broadhead.gpu.reshape;

import io.broadhead.engine.column.Column;
import io.broadhead.gpu.primitive.Fill;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Declined;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.Picks;
import io.broadhead.lazy.step.Step;
import java.util.List;

/// Appends a series, or repeats its only value.
public record AttachedColumn(Step.Attach step) implements Reshaping {
    @Override
    public DeviceTable run(Work work, List<DeviceTable> inputs) {
        DeviceTable input = inputs.getFirst();
        Count rows = input.rows();
        DeviceColumn series = DeviceColumn.of(work, Column.of(step.column()));
        if (step.column().length() == 1) {
            Picks first = new Picks(Fill.ints(work, rows.most(), 0), rows, false);
            return Reshaping.plus(step.schema(), input, new DeviceColumn(series.type(), series.storage(), first));
        }
        if (step.column().length() != work.settle(rows)) {
            throw new Declined("a series and its frame differ in length");
        }
        return Reshaping.plus(step.schema(), input, series);
    }
}
