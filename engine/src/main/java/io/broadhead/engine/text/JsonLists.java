package io.broadhead.engine.text;

import io.broadhead.engine.column.ElementCursor;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import org.jspecify.annotations.Nullable;

/// Writes lists as arrays, or maps as objects, a batch of elements at a time.
final class JsonLists implements JsonEncoder {
    private final JsonEncoder element;
    private final @Nullable JsonEncoder key;
    private final byte open;
    private final byte close;
    private final TextBatch out = new TextBatch();
    private @Nullable ElementCursor cursor;

    /// With a `key`, the elements are a map's entries, and `element` writes their values.
    JsonLists(JsonEncoder element, @Nullable JsonEncoder key) {
        this.element = element;
        this.key = key;
        this.open = (byte) (key == null ? '[' : '{');
        this.close = (byte) (key == null ? ']' : '}');
    }

    @Override
    public TextBatch encode(Vec lists, int count) {
        cursor =
                cursor == null ? new ElementCursor(Layout.children(lists.type()).getFirst()) : cursor;
        long[] spans = out.reserve(count, 2).spans();
        // All empty lists share the first two bytes.
        out.bytes()[0] = open;
        out.bytes()[1] = close;
        for (int row = 0; row < count; row++) {
            spans[row] = lists.isNull(row) ? 0 : Vec.span(0, 2);
        }
        int at = 2;
        int start = at;
        int left = 0;
        for (cursor.start(lists, null, count); cursor.next(); ) {
            int size = cursor.size();
            Vec values = cursor.values();
            TextBatch keys = key == null ? null : key.encode(values.field(0), size);
            TextBatch elements = element.encode(key == null ? values : values.field(1), size);
            byte[] bytes = out.room(at
                    + 3L * size
                    + JsonValues.length(elements.spans(), size)
                    + (keys == null ? 0 : JsonValues.length(keys.spans(), size)));
            for (int i = 0; i < size; i++) {
                int row = cursor.owners()[i];
                if (left == 0) {
                    left = Vec.length(lists.longs()[row]);
                    start = at;
                    bytes[at++] = open;
                }
                if (keys != null) {
                    at = JsonValues.copy(keys.bytes(), keys.spans()[i], bytes, at);
                    bytes[at++] = ':';
                }
                at = JsonValues.copy(elements.bytes(), elements.spans()[i], bytes, at);
                bytes[at++] = --left == 0 ? close : (byte) ',';
                spans[row] = Vec.span(start, at - start);
            }
        }
        return out;
    }

    @Override
    public long heapBytes() {
        return out.heapBytes() + element.heapBytes() + (key == null ? 0 : key.heapBytes());
    }
}
