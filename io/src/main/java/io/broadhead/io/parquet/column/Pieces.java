package io.broadhead.io.parquet.column;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.io.parquet.encoding.ValueDecoder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Fills a flat vector from several pages in turn. Strings stay codes while all come from one dictionary.
final class Pieces {
    private final Vec target;
    private final MemoryBudget memory;
    private @Nullable Vec piece;
    private long reserved;

    Pieces(Vec target, MemoryBudget memory) {
        this.target = target;
        this.memory = memory;
    }

    Vec target() {
        return target;
    }

    /// Puts what [ValueDecoder#read] gives at the row `at`, for which there is room. The row 0 starts afresh.
    void append(int at, ValueDecoder decoder, int start, int @Nullable [] rows, int count) {
        Vec values = piece == null ? new Vec(target.type(), Batch.MAX_ROWS) : piece;
        piece = values;
        values.noNulls();
        decoder.read(start, rows, count, values);
        if (at == 0) {
            target.clear();
            if (values.codebook() instanceof Codebook dictionary) {
                target.encodeWith(dictionary);
            }
        } else if (target.codebook() != null && !target.codebook().equals(values.codebook())) {
            decode(at);
        }
        appendMarks(at, values.validity(), count);
        appendValues(at, values, count);
        long held = target.heapBytes();
        if (held > reserved) {
            memory.reserve(held - reserved);
            reserved = held;
        }
    }

    private void decode(int count) {
        long[] spans = target.withSpans(count).longs();
        byte[] entries = target.bytes();
        target.clearText();
        for (int i = 0; i < count; i++) {
            setText(i, entries, spans[i]);
        }
    }

    /// The span of a null stays 0.
    private void setText(int row, byte[] source, long span) {
        if (span == 0) {
            target.longs()[row] = 0;
        } else {
            target.setText(row, source, Vec.offset(span), Vec.length(span));
        }
    }

    private void appendMarks(int at, byte @Nullable [] marks, int count) {
        if (marks != null) {
            if (target.validity() == null) {
                Arrays.fill(target.allowNulls(), 0, at, (byte) 1);
            }
            System.arraycopy(marks, 0, target.allowNulls(), at, count);
        } else if (target.validity() instanceof byte[] all) {
            Arrays.fill(all, at, at + count, (byte) 1);
        }
    }

    private void appendValues(int at, Vec values, int count) {
        if (target.layout().inInts() || target.codebook() != null) {
            System.arraycopy(values.ints(), 0, target.ints(), at, count);
        } else if (target.layout() == Layout.VIEW) {
            for (int i = 0; i < count; i++) {
                setText(at + i, values.bytes(), values.spanAt(i));
            }
        } else {
            System.arraycopy(values.longs(), 0, target.longs(), at, count);
            if (target.layout() == Layout.WIDE) {
                System.arraycopy(values.highs(), 0, target.highs(), at, count);
            }
        }
    }
}
