package io.broadhead.io.ipc;

import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.io.bytes.ByteSink;
import java.util.List;

/// Collects vectors into the buffers of one Arrow array.
final class ArrayEncoder {
    private final DataType type;
    private final ByteSink validity = new ByteSink();
    private final ByteSink values = new ByteSink();
    private final ByteSink text = new ByteSink();
    private int rows;
    private int nulls;

    /// `type` is not a dictionary.
    ArrayEncoder(DataType type) {
        this.type = type;
        if (type instanceof DataType.Text) {
            values.put(0, Integer.BYTES);
        }
    }

    void append(Vec vec, int count) {
        byte[] marks = new byte[count];
        for (int i = 0; i < count; i++) {
            marks[i] = vec.isNull(i) ? 0 : (byte) 1;
        }
        validity.putBits(rows, marks, count);
        nulls += count - Bitmaps.count(marks, count);
        if (type instanceof DataType.Bool) {
            for (int i = 0; i < count; i++) {
                marks[i] = (byte) vec.ints()[i];
            }
            values.putBits(rows, marks, count);
        } else {
            for (int i = 0; i < count; i++) {
                appendValue(vec, i);
            }
        }
        rows += count;
    }

    private void appendValue(Vec vec, int row) {
        switch (type) {
            case DataType.Text _ -> {
                long span = vec.spanAt(row);
                text.put(vec.bytes(), Vec.offset(span), Vec.length(span));
                values.put(text.size(), Integer.BYTES);
            }
            case DataType.Decimal decimal -> {
                values.put(vec.word(row), Long.BYTES);
                values.put(decimal.wide() ? vec.highs()[row] : vec.word(row) >> 63, Long.BYTES);
            }
            default -> values.put(vec.word(row), (int) vec.layout().bytes(1));
        }
    }

    int nulls() {
        return nulls;
    }

    List<ByteSink> buffers() {
        ByteSink bitmap = nulls == 0 ? new ByteSink() : validity;
        return type instanceof DataType.Text ? List.of(bitmap, values, text) : List.of(bitmap, values);
    }
}
