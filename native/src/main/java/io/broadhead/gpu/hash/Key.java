package io.broadhead.gpu.hash;

import io.broadhead.expr.DataType;
import io.broadhead.expr.scalar.Words;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.Dictionary;
import java.util.List;

/// One key of rows, as `Key` in `hash/keys.h`.
///
/// @param entryNumbers what stands for each entry of the column's dictionary, or [Buffer#NONE] to read the values
record Key(DeviceColumn column, Buffer entryNumbers) implements Argument {
    static Key of(DeviceColumn column) {
        return new Key(column, Buffer.NONE);
    }

    /// A key that is compared only with itself. A dictionary's entries are numbered once, unless they outnumber the
    /// rows, so that no row reads a value.
    static Key within(Work work, DeviceColumn column, Count rows) {
        if (!(column.stored().dictionary() instanceof Dictionary dictionary) || dictionary.size() > rows.most()) {
            return of(column);
        }
        return new Key(
                column,
                GroupIds.of(work, List.of(column.entries()), Count.of(dictionary.size()))
                        .ids());
    }

    @Override
    public void writeTo(Words words) {
        column.writeTo(words);
        words.word(column.type().decoded() instanceof DataType.Floating ? 1 : 0);
        words.address(entryNumbers);
    }
}
