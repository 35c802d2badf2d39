package io.broadhead.gpu.group;

import io.broadhead.gpu.hash.Groups;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.sort.RadixSort;
import io.broadhead.gpu.sort.SortKey;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.Picks;
import java.util.List;
import java.util.stream.Stream;

/// Some rows, and the group of each.
record Members(DeviceTable table, Groups groups) {
    Count rows() {
        return table.rows();
    }

    /// The first column.
    DeviceColumn values() {
        return table.columns().getFirst();
    }

    /// The same rows with other columns.
    Members with(DeviceTable columns) {
        return new Members(columns, groups);
    }

    Members pick(Work work, Picks picks) {
        return new Members(table.pick(work, picks), groups.pick(work, picks));
    }

    /// The rows by group, and in each by some keys. Those that tie keep their order.
    Picks byGroup(Work work, List<SortKey> keys) {
        if (keys.isEmpty()) {
            int bits = RadixSort.bitsBelow(groups.count().most());
            return RadixSort.byInts(work, groups.ids(work, rows()), bits, rows());
        }
        Stream<SortKey> group = groups.asKeys(work, rows()).stream().map(SortKey::ascending);
        return RadixSort.order(work, Stream.concat(group, keys.stream()).toList(), rows());
    }
}
