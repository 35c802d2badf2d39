package io.broadhead.io.json;

import io.broadhead.engine.column.Vec;
import io.broadhead.engine.text.JsonEncoder;
import io.broadhead.engine.text.JsonObjects;
import io.broadhead.expr.Schema;
import io.broadhead.io.bytes.ByteSink;
import io.broadhead.io.text.RowWriter;
import java.util.function.IntFunction;

/// Formats rows as objects on one thread, each on a line of its own.
final class JsonRows implements RowWriter.Formatter {
    private final JsonObjects objects;
    private final boolean inArray;

    /// @throws InvalidQueryException if a column has no form in JSON
    JsonRows(Schema schema, boolean inArray, boolean nonFiniteAsNull) {
        this.inArray = inArray;
        this.objects = new JsonObjects(
                schema.names(),
                schema.names().stream()
                        .map(name -> JsonEncoder.of(
                                schema.dtype(name), leaf -> LeafEncoders.of(name, leaf, nonFiniteAsNull)))
                        .toList());
    }

    void start(ByteSink out) {
        if (inArray) {
            out.put('[', 1);
        }
    }

    void end(ByteSink out) {
        if (inArray) {
            out.put('\n' | ']' << 8 | '\n' << 16, 3);
        }
    }

    /// In an array it is not known which row is the last, so a row ends the line before it.
    @Override
    public void format(IntFunction<Vec> columns, long firstRow, int count, ByteSink out) {
        int at = out.claim(objects.hold(columns, count) + (inArray ? 2L * count - (firstRow == 0 ? 1 : 0) : count));
        byte[] bytes = out.array();
        for (int row = 0; row < count; row++) {
            if (inArray) {
                bytes[at] = ',';
                at += firstRow + row == 0 ? 0 : 1;
                bytes[at] = '\n';
                at = objects.write(row, bytes, at + 1);
            } else {
                at = objects.write(row, bytes, at);
                bytes[at++] = '\n';
            }
        }
    }

    @Override
    public long heapBytes() {
        return objects.heapBytes();
    }
}
