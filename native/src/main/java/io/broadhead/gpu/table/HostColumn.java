package io.broadhead.gpu.table;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Layout;
import io.broadhead.expr.scalar.Words;
import io.broadhead.gpu.runtime.Declined;
import io.broadhead.gpu.runtime.Work;

/// A column of the host's, which goes to the device only if a kernel reads it.
final class HostColumn implements Storage {
    /// For fewer than one row in so many, the host gathers faster than the column is sent.
    private static final int ROWS_PER_PICK = 8;

    private final Work work;
    private final Column column;

    HostColumn(Work work, Column column) {
        this.work = work;
        this.column = column;
    }

    Column column() {
        return column;
    }

    /// Whether the device should be the one to gather so many of its rows.
    boolean isWorthSendingFor(int picks) {
        return work.isResident(column) || picks > column.length() / ROWS_PER_PICK;
    }

    @Override
    public Stored stored() {
        if (Layout.of(column.type()).isNested()) {
            throw new Declined("no kernel reads the type " + column.type());
        }
        return work.resident(column, Stored.class, () -> Upload.of(work, column));
    }

    @Override
    public void writeTo(Words words) {
        words.late(this::stored);
    }
}
