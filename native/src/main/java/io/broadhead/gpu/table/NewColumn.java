package io.broadhead.gpu.table;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.expr.scalar.Words;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Work;
import java.util.List;

/// Room for a column that a kernel writes, as `NewColumn` in `new_column.h`.
///
/// @param validity [Buffer#NONE] if no row can be null
public record NewColumn(Layout layout, Buffer values, Buffer validity) implements Argument {
    public static NewColumn of(Work work, Layout layout, int rows, boolean nullable) {
        return new NewColumn(
                layout,
                layout == Layout.BIT ? work.allocateBits(rows) : work.allocate(layout.bytes(rows)),
                nullable ? work.allocateBits(rows) : Buffer.NONE);
    }

    /// The column as later kernels read it.
    ///
    /// @param texts what its views point into, if it has any
    public DeviceColumn written(DataType type, List<Text> texts) {
        return new DeviceColumn(
                type, new Stored(layout, values, validity, 0, null, layout == Layout.VIEW ? texts : List.of()), null);
    }

    @Override
    public void writeTo(Words words) {
        words.word(layout.ordinal());
        words.address(values);
        words.address(validity);
    }
}
