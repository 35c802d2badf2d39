package io.broadhead.gpu.table;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.sort.Gather;
import io.broadhead.expr.DataType;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import java.util.HashMap;
import java.util.Map;

/// Makes a table of the host's out of one on the device.
public final class Download {
    /// Up to so many rows are gathered before their number is known, which saves a round trip.
    private static final int FEW_ROWS = 1 << 10;

    /// A buffer that stays on the device may take twice its rows' bytes, and so many more.
    private static final int SPARE_BYTES = 4 << 10;

    private final Work work;
    private final Count count;
    private final boolean deferred;
    private final Map<Picks, int[]> fetchedPicks = new HashMap<>();

    private Download(Work work, Count rows, boolean mayDefer) {
        this.work = work;
        this.count = rows.most() <= FEW_ROWS ? rows : Count.of(work.settle(rows));
        this.deferred = mayDefer && count.most() > FEW_ROWS;
    }

    public static Table of(Work work, DeviceTable table) {
        return new Download(work, table.rows(), false).table(table);
    }

    /// The same, but each column stays on the device until the host reads it, unless its rows are few.
    public static Table whenRead(Work work, DeviceTable table) {
        return new Download(work, table.rows(), true).table(table);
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
                            ? result(column.type(), stored, rows)
                            : gatherOnHost(column, rows));
        }
        work.run();
        return new Table(table.schema(), table.columns().stream().map(done::get).toList(), rows);
    }

    private Column result(DataType type, Stored stored, int rows) {
        return deferred ? UnreadColumn.of(work, type, stored, rows) : new Fetch(work).column(type, stored, rows);
    }

    private boolean isLeftToHost(DeviceColumn column) {
        return column.storage() instanceof HostColumn host
                && (column.picks() == null || column.isNested() || !host.isWorthSendingFor(count.most()));
    }

    private Stored gather(DeviceColumn column) {
        Stored stored = column.stored();
        boolean stays = column.picks() == null && !stored.parts().isPresent() && stored.firstBit() == 0;
        return stays
                        && (!deferred
                                || (isSnug(stored.values(), stored.rowLayout())
                                        && isSnug(stored.validity(), Layout.BIT)))
                ? stored
                : column.copy(work, count);
    }

    /// Whether a buffer is fit to be kept: it is the device's own, and was not sized for many more rows.
    private boolean isSnug(Buffer buffer, Layout layout) {
        return !buffer.isPresent()
                || (buffer.capacity() > 0 && buffer.capacity() <= 2 * layout.bytes(count.most()) + SPARE_BYTES);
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
