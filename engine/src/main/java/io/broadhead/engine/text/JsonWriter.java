package io.broadhead.engine.text;

import io.broadhead.engine.column.Vec;
import io.broadhead.engine.nested.VectorBody;
import io.broadhead.expr.DataType;
import io.broadhead.expr.body.JsonText;
import io.broadhead.expr.body.Texts;
import java.util.stream.IntStream;

/// Writes values as JSON after their leaves have been cast to strings.
final class JsonWriter implements VectorBody {
    private final JsonEncoder encoder;

    /// `type` is what the values were before the cast.
    JsonWriter(DataType type) {
        this.encoder = JsonEncoder.of(type, leaf -> switch (leaf) {
            case DataType.Bool _, DataType.Int _, DataType.Decimal _, DataType.Decimal256 _ -> asTheyAre();
            case DataType.Floating _ -> new Floats();
            default -> new JsonStrings();
        });
    }

    private static JsonEncoder asTheyAre() {
        TextBatch borrowed = new TextBatch();
        return (values, count) ->
                borrowed.borrow(values.bytes(), values.withSpans(count).longs());
    }

    @Override
    public void apply(Vec[] arguments, int count, Vec out, Failures failures) {
        TextBatch written = encoder.encode(arguments[0], count);
        out.borrowText(written.bytes());
        System.arraycopy(written.spans(), 0, out.longs(), 0, count);
        out.addNulls(arguments[0], count);
    }

    @Override
    public long heapBytes() {
        return encoder.heapBytes();
    }

    /// A whole number gets `.0`. JSON has no NaN or infinity, so those become null.
    private static final class Floats implements JsonEncoder {
        private final TextBatch out = new TextBatch();

        @Override
        public TextBatch encode(Vec values, int count) {
            out.reserve(count, 0);
            byte[] text = values.bytes();
            for (int row = 0, at = 0; row < count; row++) {
                int offset = Vec.offset(values.spanAt(row));
                int length = Vec.length(values.spanAt(row));
                int end;
                if (JsonText.root(text, offset, offset + length) < 0) {
                    end = JsonValues.copy(text, 0, out.room((long) at + JsonValues.length(0)), at);
                } else {
                    byte[] bytes = out.room((long) at + length);
                    end = Texts.copy(text, offset, length, bytes, at);
                    if (IntStream.range(at, end).noneMatch(i -> bytes[i] == '.' || bytes[i] == 'e')) {
                        bytes[end++] = '.';
                        bytes[end++] = '0';
                    }
                }
                out.spans()[row] = Vec.span(at, end - at);
                at = end;
            }
            return out;
        }

        @Override
        public long heapBytes() {
            return out.heapBytes();
        }
    }
}
