package io.broadhead.gpu.reshape;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.gpu.primitive.PrefixSums;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.NewColumn;
import io.broadhead.gpu.table.Picks;
import io.broadhead.lazy.step.Copies;
import java.util.ArrayList;
import java.util.List;

/// Appends as many copies of each row as a column says. Each copy searches for its row, so one row may have them all.
public record CopiedRows(Copies step) implements Reshaping {
    @Override
    public DeviceTable run(Work work, List<DeviceTable> inputs) {
        DeviceTable input = inputs.getFirst();
        Buffer before = work.allocateInts(input.rows().most());
        work.dispatch(
                KERNELS.kernel("count_copies"), input.rows().most(), input.column(step.counts()), input.rows(), before);
        long copies = PrefixSums.settled(work, before, input.rows());
        int rows = work.settle(input.rows());
        DeviceTable.requireFew(rows + copies);
        int total = (int) (rows + copies);

        Picks picks = new Picks(work.allocateInts(total), Count.of(total), false);
        NewColumn origins = NewColumn.of(work, Layout.INT, total, true);
        NewColumn indices = NewColumn.of(work, Layout.LONG, total, true);
        work.dispatch(
                KERNELS.kernel("list_copies"),
                total,
                before,
                Argument.word(rows),
                Argument.word(total),
                input.column(step.origin()),
                Argument.word(step.number()),
                picks.rows(),
                origins,
                indices);
        List<DeviceColumn> columns = new ArrayList<>(input.pick(work, picks).columns());
        columns.set(input.schema().indexOf(step.origin()), origins.written(DataType.INT32, List.of()));
        columns.add(indices.written(DataType.INT64, List.of()));
        return new DeviceTable(step.schema(), columns, picks.count());
    }
}
