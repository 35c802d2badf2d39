package io.broadhead.engine.nested;

import static io.broadhead.engine.nested.KeyFormat.*;

import io.broadhead.engine.column.ElementCursor;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Writes the values of one type in the [KeyFormat], and has an encoder for each of its parts.
final class KeyEncoder implements VectorBody {
    private final KeyEncoder[] parts;
    private final @Nullable ElementCursor cursor;

    /// Where this encoder's owner has it write.
    private final Vec keys = new Vec(DataType.BINARY, 1);

    KeyEncoder(DataType type) {
        List<DataType> children = Layout.children(type);
        parts = children.stream().map(KeyEncoder::new).toArray(KeyEncoder[]::new);
        cursor = Layout.of(type) == Layout.LIST ? new ElementCursor(children.getFirst()) : null;
    }

    @Override
    public void apply(Vec[] arguments, int count, Vec out, Failures failures) {
        encode(arguments[0], count, out);
    }

    /// Writes each row's key, that of a null too, into a vector that is cleared.
    void encode(Vec values, int count, Vec out) {
        Arrays.fill(out.longs(), 0, count, 0);
        if (cursor != null) {
            encodeLists(values, count, cursor, out);
            return;
        }
        for (int i = 0; i < parts.length; i++) {
            parts[i].encodePart(values.field(i), count);
        }
        for (int row = 0; row < count; row++) {
            if (values.isNull(row)) {
                put(NULL, out, row);
            } else {
                encodeRow(values, row, out);
            }
        }
    }

    private void encodePart(Vec values, int count) {
        keys.ensureCapacity(count);
        keys.clearText();
        encode(values, count, keys);
    }

    private void encodeRow(Vec values, int row, Vec out) {
        switch (values.layout()) {
            case STRUCT -> {
                put(PRESENT, out, row);
                for (KeyEncoder field : parts) {
                    out.extendText(row, field.keys.bytes(), field.keys.longs()[row]);
                }
            }
            case VIEW -> putText(values.bytes(), values.spanAt(row), out, row);
            case WIDE -> {
                putWord(values.highs()[row], out, row);
                putWord(values.longs()[row] ^ Long.MIN_VALUE, out, row);
            }
            default -> putWord(ValueOrder.word(values, row), out, row);
        }
    }

    private void encodeLists(Vec lists, int count, ElementCursor elements, Vec out) {
        KeyEncoder element = parts[0];
        elements.start(lists, null, count);
        int next = 0;
        int loaded = 0;
        for (int row = 0; row < count; row++) {
            if (lists.isNull(row)) {
                put(NULL, out, row);
                continue;
            }
            put(PRESENT, out, row);
            for (int left = Vec.length(lists.longs()[row]); left > 0; ) {
                if (next == loaded && elements.next()) {
                    next = 0;
                    loaded = elements.size();
                    element.encodePart(elements.values(), loaded);
                }
                // The keys of successive elements lie end to end.
                int run = Math.min(left, loaded - next);
                int start = Vec.offset(element.keys.longs()[next]);
                long last = element.keys.longs()[next + run - 1];
                out.extendText(row, element.keys.bytes(), Vec.span(start, Vec.offset(last) + Vec.length(last) - start));
                next += run;
                left -= run;
            }
            put(END, out, row);
        }
    }

    private static void put(int value, Vec out, int row) {
        int at = out.extendText(row, 1);
        out.bytes()[at] = (byte) value;
    }

    private static void putWord(long word, Vec out, int row) {
        int digits = Math.ceilDiv(Long.SIZE - Long.numberOfLeadingZeros(word ^ (word >> 63)), DIGIT_BITS);
        int at = out.extendText(row, 1 + digits);
        byte[] bytes = out.bytes();
        bytes[at] = (byte) (word < 0 ? ZERO - 1 - digits : ZERO + digits);
        for (int i = 0; i < digits; i++) {
            bytes[at + digits - i] = (byte) (word >> (DIGIT_BITS * i) & 0x7F);
        }
    }

    private static void putText(byte[] text, long span, Vec out, int row) {
        put(PRESENT, out, row);
        int from = Vec.offset(span);
        int end = from + Vec.length(span);
        for (int i = from; i < end; i++) {
            if (text[i] == END || text[i] == ESCAPE) {
                out.extendText(row, text, Vec.span(from, i - from));
                put(ESCAPE, out, row);
                put(text[i] + 1, out, row);
                from = i + 1;
            }
        }
        out.extendText(row, text, Vec.span(from, end - from));
        put(END, out, row);
    }

    @Override
    public long heapBytes() {
        return keys.heapBytes()
                + Arrays.stream(parts).mapToLong(KeyEncoder::heapBytes).sum();
    }
}
