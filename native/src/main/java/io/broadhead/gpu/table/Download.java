package io.broadhead.gpu.table;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.sort.Gather;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import java.util.HashMap;
import java.util.Map;

/// Makes a table of the host's out of one on the device.
public final class Download {
    /// Up to so many rows are gathered before their number is known, which saves a round trip.
    private static final int FEW_ROWS = 1 << 10;

    private final Work work;
    private final Count count;
    private final Map<Picks, int[]> fetchedPicks = new HashMap<>();

    private Download(Work work, Count rows) {
        this.work = work;
        this.count = rows.most() <= FEW_ROWS ? rows : Count.of(work.settle(rows));
    }

    public static Table of(Work work, DeviceTable table) {
        return new Download(work, table.rows()).table(table);
    }

    private Table table(DeviceTable table) {
        Map<DeviceColumn, Stored> gathered = new HashMap<>();
        for (DeviceColumn column : table.columns()) {
            if (!isLeftToHost(column)) {
                gathered.computeIfAbsent(column, this::gather);
            }
        }
        gathered.replaceAll((_, stored) -> SparseText.compacted(work, stored, count));
        work.run();
        int rows = work.settle(count);
        Map<DeviceColumn, Column> done = new HashMap<>();
        for (DeviceColumn column : table.columns()) {
            done.computeIfAbsent(
                    column,
                    _ -> gathered.get(column) instanceof Stored stored
                            ? new Fetch(work).column(column.type(), stored, rows)
                            : gatherOnHost(column, rows));
        }
        return new Table(table.schema(), table.columns().stream().map(done::get).toList(), rows);
    }

    private boolean isLeftToHost(DeviceColumn column) {
        return column.storage() instanceof HostColumn host
                && (column.picks() == null || column.isNested() || !host.isWorthSendingFor(count.most()));
    }

    private Stored gather(DeviceColumn column) {
        Stored stored = column.stored();
        boolean stays = column.picks() == null && !stored.parts().isPresent() && stored.firstBit() == 0;
        return stays ? stored : column.copy(work, count);
    }

    private Column gatherOnHost(DeviceColumn column, int rows) {
        Column source = column.source().orElseThrow();
        if (column.picks() == null) {
            return source.slice(0, rows);
        }
        int[] picked = fetchedPicks.computeIfAbsent(column.picks(), picks -> {
            work.context().memory().reserve((long) Integer.BYTES * rows);
            return work.readInts(picks.rows(), rows);
        });
        return Gather.sparingly(source, picked, work.context());
    }
}
