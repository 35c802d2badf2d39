package io.broadhead.engine.partition;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads a table of keys in batches, such that keys are equal exactly when their bits are.
final class KeyReader {
    private final List<Column> columns;
    private final Vec[] keys;
    private final int[] chunks;
    private final int[] offsets;

    KeyReader(Table table) {
        int capacity = (int) Math.min(table.rows(), Batch.MAX_ROWS);
        this.columns = table.columns();
        this.keys =
                columns.stream().map(column -> new Vec(column.type(), capacity)).toArray(Vec[]::new);
        this.chunks = new int[keys.length];
        this.offsets = new int[capacity];
    }

    /// The vectors that every load fills.
    Vec[] keys() {
        return keys;
    }

    /// Loads one or more of the rows from `first` up to `end`, and gives how many.
    int load(int first, int end) {
        int count = Math.min(Math.min(end, seek(first)) - first, Batch.MAX_ROWS);
        fill(first, null, count);
        return count;
    }

    /// Loads one or more of the increasing rows from `rows[from]` up to `rows[to]`, and gives how many.
    int load(int[] rows, int from, int to) {
        int first = rows[from];
        int end = seek(first);
        int count = 0;
        for (int most = Math.min(to - from, Batch.MAX_ROWS); count < most && rows[from + count] < end; count++) {
            offsets[count] = rows[from + count] - first;
        }
        fill(first, offsets, count);
        return count;
    }

    /// Moves to the chunks that hold a row, and gives the row at which the first of them ends.
    private int seek(int row) {
        long end = Integer.MAX_VALUE;
        for (int k = 0; k < keys.length; k++) {
            chunks[k] = columns.get(k).chunkOf(row);
            end = Math.min(end, columns.get(k).start(chunks[k] + 1));
        }
        return (int) end;
    }

    private void fill(int first, int @Nullable [] rows, int count) {
        for (int k = 0; k < keys.length; k++) {
            Column column = columns.get(k);
            Vec key =
                    column.chunks().get(chunks[k]).load((int) (first - column.start(chunks[k])), rows, count, keys[k]);
            if (key.type() instanceof DataType.Floating) {
                unifyZerosAndNans(key, count);
            }
        }
    }

    private static void unifyZerosAndNans(Vec floats, int count) {
        if (floats.layout().inInts()) {
            int[] bits = floats.ints();
            for (int i = 0; i < count; i++) {
                bits[i] = Float.floatToIntBits(Float.intBitsToFloat(bits[i]) + 0f);
            }
        } else {
            long[] bits = floats.longs();
            for (int i = 0; i < count; i++) {
                bits[i] = Double.doubleToLongBits(Double.longBitsToDouble(bits[i]) + 0d);
            }
        }
    }
}
