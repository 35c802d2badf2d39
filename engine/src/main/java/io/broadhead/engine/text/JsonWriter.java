package io.broadhead.engine.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.engine.column.ElementCursor;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.nested.VectorBody;
import io.broadhead.expr.DataType;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.Schema;
import io.broadhead.expr.body.Texts;
import io.broadhead.expr.text.JsonText;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Writes values as JSON, one level at a time, after their leaves have been cast to strings.
final class JsonWriter implements VectorBody {
    private static final int MOST_ESCAPED = 6;

    private static final byte[] NULL = "null".getBytes(UTF_8);

    private final DataType type;
    private final JsonWriter[] children;
    private final byte[][] keys;
    private final Vec written = new Vec(DataType.STRING, 1);
    private @Nullable ElementCursor cursor;
    private byte[] quoted = {};

    /// `type` is what the values were before the cast.
    JsonWriter(DataType type) {
        this.type = type.decoded();
        this.children = this.type instanceof DataType.Nested nested
                ? nested.children().stream().map(JsonWriter::new).toArray(JsonWriter[]::new)
                : new JsonWriter[0];
        this.keys = this.type instanceof DataType.StructOf(Schema fields)
                ? fields.names().stream().map(name -> name.getBytes(UTF_8)).toArray(byte[][]::new)
                : new byte[0][];
    }

    @Override
    public void apply(Vec[] arguments, int count, Vec out, Failures failures) {
        out.gather(write(arguments[0], count), Vec.firstRows(count), count).addNulls(arguments[0], count);
    }

    private Vec write(Vec values, int count) {
        written.ensureCapacity(count);
        written.clear();
        Arrays.fill(written.longs(), 0, count, 0);
        switch (values.layout()) {
            case LIST -> writeLists(values, count);
            case STRUCT -> writeStructs(values, count);
            default ->
                IntStream.range(0, count)
                        .filter(row -> !values.isNull(row))
                        .forEach(row -> writeLeaf(values.bytes(), values.spanAt(row), row));
        }
        for (int row = 0; row < count; row++) {
            if (written.longs()[row] == 0) {
                written.setText(row, NULL, 0, NULL.length);
            }
        }
        return written;
    }

    /// JSON has no NaN or infinity, so those are left to become null.
    private void writeLeaf(byte[] text, long span, int row) {
        int end = Vec.offset(span) + Vec.length(span);
        switch (type) {
            case DataType.Bool _, DataType.Int _, DataType.Decimal _, DataType.Decimal256 _ ->
                written.extendText(row, text, span);
            case DataType.Floating _ -> {
                if (JsonText.root(text, Vec.offset(span), end) >= 0) {
                    written.extendText(row, text, span);
                    if (IntStream.range(Vec.offset(span), end).noneMatch(i -> text[i] == '.' || text[i] == 'e')) {
                        put(row, '.');
                        put(row, '0');
                    }
                }
            }
            default -> putQuoted(row, text, span);
        }
    }

    private void writeStructs(Vec structs, int count) {
        Vec[] fields = new Vec[children.length];
        Arrays.setAll(fields, i -> children[i].write(structs.field(i), count));
        for (int row = 0; row < count; row++) {
            if (structs.isNull(row)) {
                continue;
            }
            put(row, '{');
            for (int i = 0; i < fields.length; i++) {
                putQuoted(row, keys[i], Vec.span(0, keys[i].length));
                put(row, ':');
                written.extendText(row, fields[i].bytes(), fields[i].spanAt(row));
                if (i < fields.length - 1) {
                    put(row, ',');
                }
            }
            put(row, '}');
        }
    }

    private void writeLists(Vec lists, int count) {
        cursor = cursor == null ? new ElementCursor(((DataType.ListOf) lists.type()).element()) : cursor;
        int left = 0;
        for (cursor.start(lists, null, count); cursor.next(); ) {
            Vec elements = children[0].write(cursor.values(), cursor.size());
            for (int i = 0; i < cursor.size(); i++) {
                int row = cursor.owners()[i];
                if (left == 0) {
                    left = Vec.length(lists.longs()[row]);
                    put(row, '[');
                }
                written.extendText(row, elements.bytes(), elements.spanAt(i));
                put(row, --left == 0 ? ']' : ',');
            }
        }
        for (int row = 0; row < count; row++) {
            if (!lists.isNull(row) && Vec.length(lists.longs()[row]) == 0) {
                put(row, '[');
                put(row, ']');
            }
        }
    }

    private void put(int row, char unit) {
        int at = written.extendText(row, 1);
        written.bytes()[at] = (byte) unit;
    }

    private void putQuoted(int row, byte[] text, long span) {
        long room = (long) MOST_ESCAPED * Vec.length(span) + 2;
        if (room > Texts.LONGEST) {
            throw new LimitException("a string of " + Vec.length(span) + " bytes is too long to write as JSON");
        }
        quoted = quoted.length < room ? new byte[(int) room] : quoted;
        written.extendText(
                row, quoted, Vec.span(0, JsonText.quote(text, Vec.offset(span), Vec.length(span), quoted, 0)));
    }

    @Override
    public long heapBytes() {
        return written.heapBytes()
                + quoted.length
                + Stream.of(children).mapToLong(JsonWriter::heapBytes).sum();
    }
}
