package io.broadhead.gpu.reshape;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Declined;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.NewColumn;
import io.broadhead.lazy.step.RowIndex;
import java.util.List;

/// Appends a column that counts the rows.
public record NumberedRows(RowIndex step) implements Reshaping {
    @Override
    public DeviceTable run(Work work, List<DeviceTable> inputs) {
        DeviceTable input = inputs.getFirst();
        Count rows = input.rows();
        if (overflows(rows.most()) && overflows(work.settle(rows))) {
            throw new Declined("the row index overflows");
        }
        NewColumn numbers = NewColumn.of(work, Layout.LONG, rows.most(), false);
        work.dispatch(KERNELS.kernel("number_rows"), rows.most(), rows, Argument.word(step.offset()), numbers.values());
        return Reshaping.plus(step.schema(), input, numbers.written(DataType.INT64, List.of()));
    }

    private boolean overflows(int rows) {
        return rows > 0 && step.offset() > Long.MAX_VALUE - (rows - 1);
    }
}
