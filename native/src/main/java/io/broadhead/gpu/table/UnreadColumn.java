package io.broadhead.gpu.table;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.DataType;
import io.broadhead.expr.DeviceException;
import io.broadhead.gpu.runtime.Gpu;
import io.broadhead.gpu.runtime.Work;

/// A result that stays on its device, where later queries read it, until the host does.
final class UnreadColumn {
    private final Gpu gpu;
    private final Column column;

    private UnreadColumn(Gpu gpu, DataType type, int rows) {
        this.gpu = gpu;
        this.column = new Column(type, rows, this::fetch);
    }

    /// The column may be read once the work has [run][Work#run].
    ///
    /// @param stored in one place
    static Column of(Work work, DataType type, Stored stored, int rows) {
        Column column = new UnreadColumn(work.gpu(), type, rows).column;
        var _ = work.resident(column, Stored.class, () -> stored);
        return column;
    }

    private Column fetch(Context context) {
        Column fetched;
        try (Work work = gpu.begin(context)) {
            Stored stored = work.resident(column, Stored.class, () -> {
                throw new IllegalStateException("a result was evicted before it was fetched");
            });
            fetched = new Fetch(work).column(column.type(), stored, (int) column.length());
        } catch (DeviceException e) {
            throw new DeviceException(
                    "a result that lies only on " + gpu.name() + " cannot be read, and its query must be run again: "
                            + e.getMessage(),
                    e);
        }
        if (gpu.facts().unified()) {
            // Kernels read the host's copy as fast, and both lie in the same memory.
            gpu.residents().forget(column);
        }
        return fetched;
    }
}
