package io.broadhead.gpu.reshape;

import io.broadhead.engine.column.Column;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.PartedColumn;
import io.broadhead.gpu.table.Picks;
import io.broadhead.lazy.step.Step;
import java.util.ArrayList;
import java.util.List;

/// Gives the rows of each input in turn, as the parts of its columns.
public record EndToEnd(Step.Concat step) implements Reshaping {
    @Override
    public DeviceTable run(Work work, List<DeviceTable> inputs) {
        List<DeviceTable> tables = inputs.stream()
                .map(input -> input.settled(work))
                .filter(input -> input.rows().most() > 0)
                .toList();
        if (tables.size() <= 1) {
            return tables.isEmpty() ? inputs.getFirst() : tables.getFirst();
        }
        List<Integer> lengths =
                tables.stream().map(table -> table.rows().most()).toList();
        long rows = lengths.stream().mapToLong(Integer::longValue).sum();
        DeviceTable.requireFew(rows);
        Count count = Count.of((int) rows);
        List<DeviceColumn> columns = new ArrayList<>();
        for (String name : step.schema().names()) {
            List<DeviceColumn> parts =
                    tables.stream().map(table -> table.column(name)).toList();
            columns.add(
                    parts.getFirst().isNested()
                            ? carried(work, parts, lengths, count)
                            : PartedColumn.of(work, parts, lengths));
        }
        return new DeviceTable(step.schema(), columns, count);
    }

    /// Picks from the host's columns, put end to end there.
    private static DeviceColumn carried(Work work, List<DeviceColumn> parts, List<Integer> lengths, Count count) {
        List<Column> sources =
                parts.stream().map(part -> part.source().orElseThrow()).toList();
        DeviceColumn all = DeviceColumn.of(work, Column.concat(parts.getFirst().type(), sources));
        Buffer listed = work.allocateInts(count.most());
        long done = 0;
        long before = 0;
        for (int i = 0; i < parts.size(); i++) {
            Picks picks = parts.get(i).picks();
            Picks.copy(
                    work,
                    picks == null ? Buffer.NONE : picks.rows(),
                    lengths.get(i),
                    before,
                    listed.skip(Integer.BYTES * done));
            done += lengths.get(i);
            before += sources.get(i).length();
        }
        return new DeviceColumn(all.type(), all.storage(), new Picks(listed, count, true));
    }
}
