package io.broadhead.gpu.table;

import io.broadhead.expr.DataType;
import io.broadhead.expr.scalar.Words;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import org.jspecify.annotations.Nullable;

/// A column that kernels can read, as `Column` in `column.h`. Its table knows its length.
///
/// Strings may have a dictionary whatever the type says. A dictionary type that has none gets one on the host.
///
/// @param picks the stored row that each row is, or null if they are the same
public record DeviceColumn(
        DataType type, Storage storage, @Nullable Picks picks) implements Argument {
    public Stored stored() {
        return storage.stored();
    }

    public boolean mayHaveNulls() {
        return stored().validity().isPresent() || (picks != null && picks.hasNulls());
    }

    /// The same rows stored in order, which pays before they are read many times.
    public DeviceColumn gathered(Work work, Count rows) {
        if (picks == null) {
            return this;
        }
        Stored from = stored();
        NewColumn to = NewColumn.of(work, from.rowLayout(), rows.most(), mayHaveNulls());
        work.dispatch(Picks.KERNELS.kernel("take_rows"), rows.most(), this, to, rows);
        return new DeviceColumn(
                type, new Stored(from.layout(), to.values(), to.validity(), 0, from.dictionary(), from.texts()), null);
    }

    @Override
    public void writeTo(Words words) {
        storage.writeTo(words);
        words.address(picks == null ? Buffer.NONE : picks.rows());
    }
}
