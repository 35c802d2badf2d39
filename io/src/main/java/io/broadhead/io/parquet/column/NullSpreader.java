package io.broadhead.io.parquet.column;

import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.io.parquet.encoding.HybridDecoder;
import io.broadhead.io.parquet.encoding.ValueDecoder;
import org.jspecify.annotations.Nullable;

/// Reads the rows of pages that have nulls. Such a page stores only the values that are present, so they are
/// decoded to the front of the vector and then moved back to their rows.
final class NullSpreader {
    private int[] levels = {};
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
                if (levels.length < span) {
                    levels = new int[out.capacity()];
                    ranks = new int[out.capacity()];
                }
                definitions.read(start, null, span, levels);
                int present = rows == null ? sum(count) : select(rows, count, span);
                values.read(valuesBefore, rows == null ? null : ranks, present, out);
                if (present < count) {
                    mark(count, out.allowNulls());
                    spread(out, count, present);
                }
            }
        };
    }

    private int sum(int count) {
        int present = 0;
        for (int i = 0; i < count; i++) {
            present += levels[i];
        }
        return present;
    }

    /// Leaves in `levels` those of the selected rows, and in `ranks` the positions of their values.
    private int select(int[] rows, int count, int span) {
        int before = 0;
        for (int row = 0; row < span; row++) {
            ranks[row] = before;
            before += levels[row];
        }
        int present = 0;
        for (int i = 0; i < count; i++) {
            levels[i] = levels[rows[i]];
            ranks[present] = ranks[rows[i]];
            present += levels[i];
        }
        return present;
    }

    private void mark(int count, byte[] marks) {
        for (int i = 0; i < count; i++) {
            marks[i] = (byte) levels[i];
        }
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
}
