package io.broadhead.engine.source;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.StoredWords;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads a table's morsels in batches that never cross the end of a chunk.
final class TableReader implements Scan.Reader {
    private final List<Column> columns;
    private final List<Scan.Morsel> morsels;
    private final Vec[] vectors;
    private final int[] chunks;
    private long start;
    private long next;
    private long end;

    TableReader(Table table, List<Scan.Morsel> morsels) {
        this.columns = table.columns();
        this.morsels = morsels;
        int capacity = (int) Math.min(table.rows(), Batch.MAX_ROWS);
        this.vectors =
                columns.stream().map(column -> new Vec(column.type(), capacity)).toArray(Vec[]::new);
        this.chunks = new int[columns.size()];
    }

    @Override
    public void seek(int morsel) {
        next = morsels.get(morsel).firstRow();
        end = next + morsels.get(morsel).rows();
        Arrays.setAll(chunks, i -> columns.get(i).chunkOf(next));
    }

    @Override
    public int next() {
        start = next;
        next = Math.min(end, start + Batch.MAX_ROWS);
        for (int i = 0; start < end && i < chunks.length; i++) {
            Column column = columns.get(i);
            chunks[i] += column.start(chunks[i] + 1) == start ? 1 : 0;
            next = Math.min(next, column.start(chunks[i] + 1));
        }
        return (int) (next - start);
    }

    @Override
    public Vec load(int index, int @Nullable [] rows, int count) {
        Column column = columns.get(index);
        return column.chunks()
                .get(chunks[index])
                .load((int) (start - column.start(chunks[index])), rows, count, vectors[index]);
    }

    @Override
    public @Nullable StoredWords inPlace(int index) {
        Column column = columns.get(index);
        Chunk chunk = column.chunks().get(chunks[index]);
        Layout layout = vectors[index].layout();
        if ((layout != Layout.LONG && layout != Layout.VIEW)
                || chunk.codebook() != null
                || !chunk.values().isNative()) {
            return null;
        }
        long first = chunk.offset() + start - column.start(chunks[index]);
        int count = (int) (next - start);
        byte[] marks = null;
        if (chunk.validity() instanceof MemorySegment bits) {
            marks = vectors[index].allowNulls();
            Bitmaps.unpack(bits, first, null, count, marks);
        }
        return new StoredWords(chunk.values().asSlice(layout.bytes(first), layout.bytes(count)), marks, chunk.text());
    }

    @Override
    public int magnitude(int index) {
        Column column = columns.get(index);
        return vectors[index].layout() == Layout.LONG
                ? column.bounds(chunks[index]).magnitude()
                : Long.SIZE;
    }
}
