package io.broadhead.gpu.table;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.expr.scalar.Words;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// A column that kernels can read, as `Column` in `column.h`. Its table knows its length.
///
/// Strings may have a dictionary whatever the type says. A dictionary type that has none gets one before it leaves
/// the device. A nested column is only carried along, and the host gathers it by its picks.
///
/// @param picks the stored row that each row is, or null if they are the same
public record DeviceColumn(
        DataType type, Storage storage, @Nullable Picks picks) implements Argument {
    public static final int HAS_NULLS = 1;
    public static final int HAS_PICKS = 2;
    public static final int HAS_ENTRIES = 4;
    public static final int HAS_PARTS = 8;

    private static final Shader KERNELS = Shader.file("take.h");

    /// A column of the host's, which goes to the device only if a kernel reads it.
    ///
    /// @throws Declined if it has more than [DeviceTable#MOST_ROWS]
    public static DeviceColumn of(Work work, Column column) {
        DeviceTable.requireFew(column.length());
        return new DeviceColumn(column.type(), new HostColumn(work, column), null);
    }

    /// A column of i32 with no nulls, which is that buffer.
    public static DeviceColumn ofInts(Buffer words) {
        return over(DataType.INT32, words);
    }

    /// A column of numbers with no nulls, which is that buffer.
    public static DeviceColumn over(DataType type, Buffer values) {
        return new NewColumn(Layout.of(type), values, Buffer.NONE).written(type, List.of());
    }

    /// The entries of its dictionary, as a column of their own.
    public DeviceColumn entries() {
        return new DeviceColumn(type.decoded(), stored().entriesAsColumn(), null);
    }

    public Stored stored() {
        return storage.stored();
    }

    public boolean isNested() {
        return Layout.of(type).isNested();
    }

    /// The host's column from which its rows are picked, unless the device made them.
    public Optional<Column> source() {
        return storage instanceof HostColumn host ? Optional.of(host.column()) : Optional.empty();
    }

    public boolean mayHaveNulls() {
        return stored().hasValidity() || (picks != null && picks.hasNulls());
    }

    /// What `load` in `column.h` must allow for.
    public int features() {
        Stored stored = stored();
        return (mayHaveNulls() ? HAS_NULLS : 0)
                | (picks != null ? HAS_PICKS : 0)
                | (stored.dictionary() != null || stored.parts().have(Part::entries) ? HAS_ENTRIES : 0)
                | (stored.parts().isPresent() ? HAS_PARTS : 0);
    }

    /// The rows of those numbers. No value moves.
    public DeviceColumn pick(Work work, Picks later) {
        return new DeviceColumn(type, storage, picks == null ? later : picks.then(work, later));
    }

    /// The same rows stored in order and in one place, which pays before they are read many times.
    public DeviceColumn gathered(Work work, Count rows) {
        boolean stays = isNested() || (picks == null && !stored().parts().isPresent());
        return stays ? this : new DeviceColumn(type, copy(work, rows), null);
    }

    /// The values of a flat column in new buffers, and in their [decoded][DataType#decoded] type.
    public DeviceColumn decoded(Work work, Count rows) {
        NewColumn plain = NewColumn.of(work, Layout.of(type), rows.most(), true);
        work.dispatch(KERNELS.kernel("decode_rows"), rows.most(), this, rows, plain);
        return plain.written(type.decoded(), stored().texts());
    }

    /// A new bitmap of the rows that are not null.
    public Buffer validity(Work work, Count rows) {
        Buffer marks = work.allocateBits(rows.most());
        work.dispatch(KERNELS.kernel("take_validity"), rows.most(), this, rows, marks);
        return marks;
    }

    /// For each row, the 32-bit word of its entry in the dictionary.
    ///
    /// @param ofEntries a word for each entry, or [Buffer#NONE] for their numbers
    public Buffer followCodes(Work work, Count rows, Buffer ofEntries, int ofNull) {
        Buffer words = work.allocateInts(rows.most());
        work.dispatch(KERNELS.kernel("follow_codes"), rows.most(), this, rows, ofEntries, Argument.word(ofNull), words);
        return words;
    }

    /// The rows in new buffers. They share the dictionary and the texts.
    Stored copy(Work work, Count rows) {
        Stored from = stored();
        NewColumn to = NewColumn.of(work, from.rowLayout(), rows.most(), mayHaveNulls());
        work.dispatch(KERNELS.kernel("take_rows"), rows.most(), this, to, rows);
        return new Stored(from.layout(), to.values(), to.validity(), 0, from.dictionary(), from.texts());
    }

    @Override
    public void writeTo(Words words) {
        storage.writeTo(words);
        words.address(picks == null ? Buffer.NONE : picks.rows());
    }
}
