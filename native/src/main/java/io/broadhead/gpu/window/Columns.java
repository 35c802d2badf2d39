package io.broadhead.gpu.window;

import io.broadhead.engine.column.Column;
import io.broadhead.expr.DataType;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.Picks;
import org.jspecify.annotations.Nullable;

/// Makes columns out of buffers and other columns.
final class Columns {
    private Columns() {}

    /// 32-bit words below 2^31, as a column with no nulls.
    static DeviceColumn ofInts(Buffer words, @Nullable Picks picks) {
        return new DeviceColumn(DataType.INT32, DeviceColumn.ofInts(words).storage(), picks);
    }

    /// The same values in their [decoded][DataType#decoded] type.
    static DeviceColumn decoded(Work work, DeviceColumn column, Count rows) {
        DataType type = column.type().decoded();
        if (column.isNested()) {
            Column source = new Column(type, column.source().orElseThrow().chunks());
            return new DeviceColumn(type, DeviceColumn.of(work, source).storage(), column.picks());
        }
        return column.decoded(work, rows);
    }
}
