package io.broadhead.engine.source;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.StoredWords;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// One worker's place in a scan. It numbers the rows, and supplies [Step#SOURCE_ROW] where the schema ends with it.
public final class Cursor implements Batch.Loader {
    private final List<Scan.Morsel> morsels;
    private final Scan.Reader reader;
    private final int numberColumn;
    private final Vec numbers = new Vec(DataType.INT64, 1);
    private long start;
    private int size;

    /// A cursor over a scan of `columns` columns. The column after those is the row's number.
    public Cursor(Scan scan, int columns) {
        this.morsels = scan.morsels();
        this.reader = scan.newReader();
        this.numberColumn = columns;
    }

    /// Passes all of a table's rows to `reader`, in order, on this thread.
    public static void forEachBatch(Table table, MemoryBudget memory, Consumer<Batch> reader) {
        try (Scan scan = new TableSource(table).open(table.schema(), List.of(), memory)) {
            Cursor cursor = new Cursor(scan, table.schema().size());
            Batch batch = new Batch(table.schema().size(), cursor, cursor::sourceRow);
            for (int morsel = 0; morsel < scan.morsels().size() && cursor.seek(morsel) != null; morsel++) {
                while (cursor.next(batch)) {
                    reader.accept(batch);
                }
            }
        }
    }

    /// Moves to a morsel and gives its rows, or null if the source ends before it.
    public Scan.@Nullable Morsel seek(int index) {
        reader.seek(index);
        Scan.Morsel morsel = morsels.get(index).equals(Scan.Morsel.UNKNOWN) ? reader.found() : morsels.get(index);
        start = morsel == null ? 0 : morsel.firstRow();
        size = 0;
        return morsel;
    }

    /// Resets a batch that loads from this cursor to the morsel's next rows, and says whether there are any.
    public boolean next(Batch batch) {
        start += size;
        size = reader.next();
        start += reader.passedOver();
        batch.reset(size);
        return size > 0;
    }

    /// Where a position of the current batch stands in the source.
    public long sourceRow(int position) {
        return start + position;
    }

    @Override
    public Vec load(int column, int @Nullable [] rows, int count) {
        if (column != numberColumn) {
            return reader.load(column, rows, count);
        }
        numbers.ensureCapacity(count);
        for (int i = 0; i < count; i++) {
            numbers.longs()[i] = sourceRow(rows == null ? i : rows[i]);
        }
        return numbers;
    }

    @Override
    public @Nullable StoredWords inPlace(int column) {
        return column == numberColumn ? null : reader.inPlace(column);
    }

    @Override
    public int magnitude(int column) {
        return column == numberColumn ? Long.SIZE : reader.magnitude(column);
    }
}
