package io.broadhead.engine.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.engine.column.Vec;
import io.broadhead.engine.nested.VectorBody;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.body.JsonQuotes;
import io.broadhead.expr.body.JsonText;
import io.broadhead.expr.grammar.Quoting;
import java.util.Arrays;

/// Reads JSON into strings, or into lists and structs whose leaves are strings. A member that the type lacks is passed
/// over, and a field that the text lacks is null.
final class JsonReader implements VectorBody {
    private static final int MOST_QUOTED = 200;

    private final DataType type;
    private final JsonReader[] children;
    private final byte[][] names;
    private final int[] members;

    JsonReader(DataType type) {
        this.type = type;
        this.children = type instanceof DataType.Nested nested
                ? nested.children().stream().map(JsonReader::new).toArray(JsonReader[]::new)
                : new JsonReader[0];
        this.names = type instanceof DataType.StructOf(Schema fields)
                ? fields.names().stream().map(name -> name.getBytes(UTF_8)).toArray(byte[][]::new)
                : new byte[0][];
        this.members = new int[names.length];
    }

    @Override
    public void apply(Vec[] arguments, int count, Vec out, Failures failures) {
        Vec strings = arguments[0];
        for (int row = 0; row < count; row++) {
            long span = strings.spanAt(row);
            int end = Vec.offset(span) + Vec.length(span);
            int root = JsonText.root(strings.bytes(), Vec.offset(span), end);
            if (strings.isNull(row)) {
                out.setNull(row);
            } else if (root < 0 || !read(strings.bytes(), root, end, out, row)) {
                int failed = row;
                out.setNull(row);
                failures.fail(
                        row,
                        () -> quoted(strings, failed)
                                + (root < 0
                                        ? " is not JSON"
                                        : " does not have arrays and objects where the type has lists and structs"));
            }
        }
    }

    private static String quoted(Vec strings, int row) {
        String text = String.valueOf(strings.get(row));
        return Quoting.quote(text.length() > MOST_QUOTED ? text.substring(0, MOST_QUOTED) + "..." : text);
    }

    /// Sets a row to a value, or to null for -1, and gives whether it has the type's shape.
    private boolean read(byte[] text, int value, int end, Vec out, int row) {
        if (value < 0 || JsonText.isNull(text, value)) {
            out.setNull(row);
            return true;
        }
        out.setValid(row);
        if (!(type instanceof DataType.Nested)) {
            int at = out.claimText(JsonText.length(text, value, end));
            out.longs()[row] = Vec.span(at, JsonText.write(text, value, end, out.bytes(), at) - at);
            return true;
        }
        boolean isList = type instanceof DataType.ListOf;
        if (text[value] != (isList ? '[' : '{')) {
            out.setNull(row);
            return false;
        }
        return isList ? readList(text, value, end, out, row) : readStruct(text, value, end, out, row);
    }

    private boolean readList(byte[] text, int array, int end, Vec out, int row) {
        int size = JsonText.size(text, array, end);
        int at = out.elements().claim(size);
        out.longs()[row] = Vec.span(at, size);
        boolean fits = true;
        for (int element = JsonText.first(text, array, end);
                element >= 0;
                element = JsonText.next(text, element, end)) {
            fits &= children[0].read(text, element, end, out.elements().own(), at++);
        }
        return fits;
    }

    private boolean readStruct(byte[] text, int object, int end, Vec out, int row) {
        Arrays.fill(members, -1);
        for (int member = JsonText.first(text, object, end); member >= 0; ) {
            int value = JsonText.valueOf(text, member, end);
            for (int i = 0; i < names.length; i++) {
                members[i] = JsonQuotes.spells(text, member, names[i], 0, names[i].length) ? value : members[i];
            }
            member = JsonText.next(text, value, end);
        }
        boolean fits = true;
        for (int i = 0; i < names.length; i++) {
            fits &= children[i].read(text, members[i], end, out.field(i), row);
        }
        return fits;
    }
}
