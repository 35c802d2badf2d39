package io.broadhead.engine.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.body.Texts;
import java.util.List;
import java.util.function.IntFunction;

/// Writes structs or rows as objects: a batch of each field, and then the fields laid out between their keys.
public final class JsonObjects implements JsonEncoder {
    private final List<JsonEncoder> fields;
    private final TextBatch out = new TextBatch();

    /// What comes before each field's value, from the brace or comma to the colon.
    private final TextBatch keys = new TextBatch();

    private final byte[][] texts;
    private final long[][] spans;

    public JsonObjects(List<String> names, List<JsonEncoder> fields) {
        this.fields = fields;
        this.texts = new byte[fields.size()][];
        this.spans = new long[fields.size()][];
        keys.reserve(names.size(), 0);
        for (int i = 0, at = 0; i < names.size(); i++) {
            byte[] name = names.get(i).getBytes(UTF_8);
            int colon = JsonStrings.quote(name, Vec.span(0, name.length), keys, at + 1);
            keys.bytes()[at] = (byte) (i == 0 ? '{' : ',');
            keys.bytes()[colon] = ':';
            keys.spans()[i] = Vec.span(at, colon + 1 - at);
            at = colon + 1;
        }
    }

    /// Encodes a batch's fields, and gives the bytes that [#write] takes for all its rows.
    public long hold(IntFunction<Vec> batch, int count) {
        long size = (long) count * (spans.length == 0 ? "{}".length() : keys.end(spans.length) + 1);
        for (int i = 0; i < spans.length; i++) {
            TextBatch field = fields.get(i).encode(batch.apply(i), count);
            texts[i] = field.bytes();
            spans[i] = field.spans();
            size += JsonValues.length(spans[i], count);
        }
        return size;
    }

    /// Writes one row of the batch that is held, as the writers of [Texts] do.
    public int write(int row, byte[] bytes, int start) {
        byte[] names = keys.bytes();
        long[] nameSpans = keys.spans();
        int at = start;
        if (spans.length == 0) {
            bytes[at++] = '{';
        }
        for (int i = 0; i < spans.length; i++) {
            at = Texts.copy(names, Vec.offset(nameSpans[i]), Vec.length(nameSpans[i]), bytes, at);
            at = JsonValues.copy(texts[i], spans[i][row], bytes, at);
        }
        bytes[at] = '}';
        return at + 1;
    }

    @Override
    public TextBatch encode(Vec structs, int count) {
        out.reserve(count, hold(structs::field, count));
        for (int row = 0, at = 0; row < count; row++) {
            int end = structs.isNull(row) ? at : write(row, out.bytes(), at);
            out.spans()[row] = Vec.span(at, end - at);
            at = end;
        }
        return out;
    }

    @Override
    public long heapBytes() {
        return out.heapBytes()
                + fields.stream().mapToLong(JsonEncoder::heapBytes).sum();
    }
}
