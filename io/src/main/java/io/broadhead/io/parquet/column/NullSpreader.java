package io.broadhead.io.parquet.column;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.io.parquet.encoding.HybridDecoder;
import io.broadhead.io.parquet.encoding.ValueDecoder;
import org.jspecify.annotations.Nullable;

/// Reads the rows of pages that have nulls. Such a page stores only the values that are present, so they are
/// decoded to the front of the vector and then moved back to their rows.
final class NullSpreader {
    private byte[] spanned = {};
    private int[] ranks = {};

    /// A decoder that counts in rows, where `values` counts in values.
    ValueDecoder over(HybridDecoder definitions, ValueDecoder values) {
        return new ValueDecoder() {
            private int lastStart;
            private int valuesBefore;

            @Override
            public void read(int start, int @Nullable [] rows, int count, Vec out) {
                valuesBefore += definitions.count(1, lastStart, start - lastStart);
                lastStart = start;
                int span = rows == null ? count : rows[count - 1] + 1;
                byte[] marks = marks(definitions, start, span);
                int present = rows == null ? Bitmaps.count(marks, count) : select(marks, rows, count, span);
                values.read(valuesBefore, rows == null ? null : ranks, present, out);
                if (present < count) {
                    System.arraycopy(marks, 0, out.allowNulls(), 0, count);
                    spread(out, count, present);
                }
            }
        };
    }

    /// A byte for each row of a batch, which is 1 where it has a value. They last until the next call.
    byte[] marks(HybridDecoder definitions, int start, int count) {
        if (spanned.length == 0) {
            spanned = new byte[Batch.MAX_ROWS + Long.BYTES];
            ranks = new int[Batch.MAX_ROWS];
        }
        definitions.readBits(start, count, spanned);
        return spanned;
    }

    /// Leaves in `marks` those of the selected rows, and in `ranks` the positions of their values.
    private int select(byte[] marks, int[] rows, int count, int span) {
        int before = 0;
        for (int row = 0; row < span; row++) {
            ranks[row] = before;
            before += marks[row];
        }
        int present = 0;
        for (int i = 0; i < count; i++) {
            marks[i] = marks[rows[i]];
            ranks[present] = ranks[rows[i]];
            present += marks[i];
        }
        return present;
    }

    /// Moves the `present` values at the front of a vector to those of its `count` rows that it marks valid.
    static void spread(Vec out, int count, int present) {
        byte[] marks = out.allowNulls();
        if (out.layout().inInts() || out.codebook() != null) {
            spread(out.ints(), marks, count, present);
        } else {
            spread(out.longs(), marks, count, present);
        }
        if (out.layout() == Layout.WIDE) {
            spread(out.highs(), marks, count, present);
        }
    }

    private static void spread(int[] values, byte[] marks, int count, int present) {
        int source = present;
        for (int i = count - 1; i >= 0; i--) {
            source -= marks[i];
            values[i] = values[source] & -marks[i];
        }
    }

    private static void spread(long[] values, byte[] marks, int count, int present) {
        int source = present;
        for (int i = count - 1; i >= 0; i--) {
            source -= marks[i];
            values[i] = values[source] & -marks[i];
        }
    }

    /// As [#spread(Vec, int, int)], for values of two words each.
    static void spreadPairs(long[] words, byte[] marks, int count, int present) {
        int source = present;
        for (int i = count - 1; i >= 0; i--) {
            source -= marks[i];
            words[2 * i] = words[2 * source] & -marks[i];
            words[2 * i + 1] = words[2 * source + 1] & -marks[i];
        }
    }
}
