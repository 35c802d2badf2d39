package io.broadhead.gpu.table;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.scalar.Words;
import io.broadhead.gpu.runtime.Buffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A column's buffers on the device, in Arrow's layout.
///
/// @param layout of the values, or of the dictionary's entries
/// @param values 32-bit codes if there is a dictionary
/// @param validity [Buffer#NONE] if no row is null
/// @param firstBit the first row's place in a bitmap
/// @param texts what the views of the values or entries point into
public record Stored(
        Layout layout,
        Buffer values,
        Buffer validity,
        int firstBit,
        @Nullable Dictionary dictionary,
        List<Text> texts) implements Storage {
    /// How the rows lie in `values`.
    public Layout rowLayout() {
        return dictionary == null ? layout : Layout.INT;
    }

    @Override
    public Stored stored() {
        return this;
    }

    @Override
    public void writeTo(Words words) {
        words.word(layout.ordinal());
        words.address(values);
        words.address(validity);
        words.word(firstBit);
        words.address(dictionary == null ? Buffer.NONE : dictionary.entries());
        words.array(texts);
    }
}
