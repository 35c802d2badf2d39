package io.broadhead.gpu.window;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.NewColumn;
import java.util.List;

/// How many values each window has.
record Counts() implements Statistic {
    @Override
    public Shader shader() {
        return Ends.KERNELS;
    }

    @Override
    public DeviceColumn compute(Arrangement rows, Sampled windows) {
        NewColumn counts =
                NewColumn.of(rows.work(), Layout.LONG, windows.most(), windows.fewest() > 0 || windows.keepsNulls());
        rows.work().dispatch(shader().kernel("count_samples"), windows.most(), windows, counts);
        return counts.written(DataType.INT64, List.of());
    }
}
