package io.broadhead.engine.nested;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.ElementCursor;
import io.broadhead.engine.column.StoredWords;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Walks the elements of some lists as batches. The first column is the element, and each other repeats a value of its
/// list's row.
public final class ElementBatches implements Batch.Loader {
    private final ElementCursor cursor;
    private final Vec[] repeated;
    private final Batch batch;
    private Vec[] arguments = {};
    private int firstRow;
    private int @Nullable [] rows;

    public ElementBatches(List<DataType> columns) {
        cursor = new ElementCursor(columns.getFirst());
        repeated = columns.stream().map(type -> new Vec(type, 1)).toArray(Vec[]::new);
        batch = new Batch(columns.size(), this, row -> row);
    }

    /// Starts on the rows from `from` up to `to` of the lists and the values beside them.
    public void start(Vec[] vectors, int from, int to) {
        arguments = vectors;
        firstRow = from;
        cursor.start(vectors[0], from == 0 ? null : IntStream.range(from, to).toArray(), to - from);
    }

    /// Moves to the next elements, and says whether there are any.
    public boolean next() {
        if (!cursor.next()) {
            return false;
        }
        rows = null;
        batch.reset(cursor.size());
        return true;
    }

    /// It is not to be narrowed.
    public Batch batch() {
        return batch;
    }

    /// The row of each element's list.
    public int[] rows() {
        if (rows == null) {
            rows = firstRow == 0
                    ? cursor.owners()
                    : Arrays.stream(cursor.owners(), 0, cursor.size())
                            .map(list -> firstRow + list)
                            .toArray();
        }
        return rows;
    }

    @Override
    public Vec load(int column, int @Nullable [] picked, int count) {
        if (column == 0) {
            return cursor.values();
        }
        repeated[column].ensureCapacity(count);
        return repeated[column].gather(arguments[column], rows(), count);
    }

    @Override
    public @Nullable StoredWords inPlace(int column) {
        return column == 0 && cursor.storedWords() instanceof MemorySegment words
                ? new StoredWords(words, null, List.of())
                : null;
    }
}
