package io.broadhead.io.parquet;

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
                valuesBefore += definitions.countOnes(lastStart, start - lastStart);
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
                    spread(count, present, out);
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

    private void spread(int count, int present, Vec out) {
        byte[] marks = out.allowNulls();
        for (int i = 0; i < count; i++) {
            marks[i] = (byte) levels[i];
        }
        if (out.layout().inInts() || out.codebook() != null) {
            spread(out.ints(), count, present);
        } else {
            spread(out.longs(), count, present);
        }
        if (out.layout() == Layout.WIDE) {
            spread(out.highs(), count, present);
        }
    }

    private void spread(int[] values, int count, int present) {
        int source = present;
        for (int i = count - 1; i >= 0; i--) {
            source -= levels[i];
            values[i] = values[source] & -levels[i];
        }
    }

    private void spread(long[] values, int count, int present) {
        int source = present;
        for (int i = count - 1; i >= 0; i--) {
            source -= levels[i];
            values[i] = values[source] & -levels[i];
        }
    }
}
