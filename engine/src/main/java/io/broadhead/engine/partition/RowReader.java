package io.broadhead.engine.partition;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.TableBuilder;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Reads some of a table's rows in increasing order, in batches that never cross the end of a chunk.
public final class RowReader implements Batch.Loader {
    private Table table;
    private final Vec[] vectors;
    private final int[] chunks;
    private int[] offsets = {};
    private final Batch batch;
    private int first;
    private boolean consecutive;

    public RowReader(Table table) {

        this.table = table;
        this.vectors = table.columns().stream()
                .map(column -> new Vec(column.type(), 1))
                .toArray(Vec[]::new);
        this.chunks = new int[vectors.length];

        this.batch = new Batch(
                vectors.length, this, position -> (long) first + (consecutive ? position : offsets[position]));
    }

    /// Moves to another table of the same types.
    public RowReader over(Table other) {
        table = other;
        return this;
    }

    /// A copy of the rows from `rows[from]` up to `rows[to]`, which increase. Consecutive rows are shared
    /// instead.
    public static Table pick(Table table, int[] rows, int from, int to, MemoryBudget memory) {
        if (from == to || rows[to - 1] - rows[from] == to - 1 - from) {
            return table.slice(from == to ? 0 : rows[from], to - from);
        }
        RowReader reader = new RowReader(table);
        TableBuilder picked = new TableBuilder(table.schema(), memory, to - from);
        for (int at = from; at < to; at = from + (int) picked.rows()) {
            Batch batch = reader.next(rows, at, to, 0);
            picked.append(batch::column, batch.size());
        }
        return picked.finish();
    }

    /// One or more of the rows from `start` up to `end`. The batch is valid until the next call, and must not
    /// be narrowed.
    public Batch next(int start, int end) {
        consecutive = true;
        batch.reset(Math.min(Math.min(end, seek(start)) - start, Batch.MAX_ROWS));
        return batch;
    }

    /// One or more of the rows from `rows[from]` up to `rows[to]`, in a numbering in which the table starts at
    /// `base`.
    public Batch next(int[] rows, int from, int to, int base) {
        int start = rows[from];
        int end = base + seek(start - base);
        int count = Math.min(to - from, Batch.MAX_ROWS);
        if (rows[from + count - 1] >= end) {
            int found = Arrays.binarySearch(rows, from, from + count, end);
            count = (found >= 0 ? found : ~found) - from;
        }
        consecutive = rows[from + count - 1] - start == count - 1;
        offsets = consecutive || count <= offsets.length ? offsets : new int[Math.min(2 * count, Batch.MAX_ROWS)];
        for (int i = 0; !consecutive && i < count; i++) {
            offsets[i] = rows[from + i] - start;
        }
        batch.reset(count);
        return batch;
    }

    /// Moves to the chunks that hold a row, and gives the row at which the first of them ends.
    private int seek(int row) {
        first = row;
        long end = table.rows();
        for (int i = 0; i < chunks.length; i++) {
            Column column = table.columns().get(i);
            chunks[i] = column.chunkOf(row);
            end = Math.min(end, column.start(chunks[i] + 1));
        }
        return (int) end;
    }

    @Override
    public Vec load(int index, int @Nullable [] rows, int count) {
        Column column = table.columns().get(index);
        if (vectors[index].capacity() < count) {
            vectors[index].ensureCapacity(Math.min(2 * count, Batch.MAX_ROWS));
        }
        return column.chunks()
                .get(chunks[index])
                .load((int) (first - column.start(chunks[index])), consecutive ? null : offsets, count, vectors[index]);
    }
}
