package io.broadhead.io.ipc;

import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.io.bytes.ByteSink;
import java.util.List;
import java.util.stream.Stream;

/// Collects vectors into the buffers of one Arrow array.
final class ArrayEncoder {
    private final DataType type;
    private final Coding coding;
    private final List<ArrayEncoder> children;
    private final ByteSink validity = new ByteSink();
    private final ByteSink values = new ByteSink();
    private final ByteSink text = new ByteSink();
    private int rows;
    private int nulls;

    private int elements;

    ArrayEncoder(Coding coding) {
        this.coding = coding;
        this.type = coding.written();
        this.children = coding.parts().stream().map(ArrayEncoder::new).toList();
        if (type instanceof DataType.Text || type instanceof DataType.ListOf) {
            values.put(0, Integer.BYTES);
        }
    }

    void append(Vec source, int count) {
        Vec vec = coding.encode(source, count);
        coding.forEachPart(
                vec, count, (part, values, size) -> children.get(part).append(values, size));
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
        } else if (!(type instanceof DataType.StructOf)) {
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
            case DataType.ListOf _ -> {
                elements = Math.addExact(elements, Vec.length(vec.longs()[row]));
                values.put(elements, Integer.BYTES);
            }
            default -> values.put(vec.word(row), (int) vec.layout().bytes(1));
        }
    }

    /// This array and all within it, in the order of a record batch.
    Stream<ArrayEncoder> flattened() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(ArrayEncoder::flattened));
    }

    int rows() {
        return rows;
    }

    int nulls() {
        return nulls;
    }

    List<ByteSink> buffers() {
        ByteSink bitmap = nulls == 0 ? new ByteSink() : validity;
        return switch (type) {
            case DataType.Text _ -> List.of(bitmap, values, text);
            case DataType.StructOf _ -> List.of(bitmap);
            default -> List.of(bitmap, values);
        };
    }
}
