package io.broadhead.io.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.engine.column.Vec;
import io.broadhead.engine.text.JsonEncoder;
import io.broadhead.engine.text.JsonStrings;
import io.broadhead.engine.text.TextBatch;
import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.io.text.ValueWriter;
import java.util.Arrays;
import java.util.Base64;

/// Writes the values that are not nested, so that each reads back as it was.
final class LeafEncoders {
    private LeafEncoders() {}

    /// @param column what an error names
    static JsonEncoder of(String column, DataType type, boolean nonFiniteAsNull) {
        if (type instanceof DataType.Text) {
            return new JsonStrings();
        }
        if (type instanceof DataType.Binary) {
            return quoted(LeafEncoders::base64);
        }
        ValueWriter writer = ValueWriter.of(type);
        if (writer == null) {
            throw new InvalidQueryException("the column " + Quoting.quote(column) + " holds " + type
                    + ", which JSON cannot; make it text first, or write Parquet or Arrow IPC");
        }
        return switch (type) {
            case DataType.Days _, DataType.Timestamp _, DataType.TimeOfDay _, DataType.Categories _ ->
                quoted(writer::write);
            case DataType.Floating _ ->
                bare((values, count, out) -> {
                    writer.write(values, count, out);
                    renameNonFinite(values, count, out, nonFiniteAsNull);
                });
            default -> bare(writer::write);
        };
    }

    private interface Spelling {
        void write(Vec values, int count, TextBatch out);
    }

    private static JsonEncoder bare(Spelling spelling) {
        TextBatch out = new TextBatch();
        return (values, count) -> {
            spelling.write(values, count, out);
            return out;
        };
    }

    private static JsonEncoder quoted(Spelling spelling) {
        JsonEncoder plain = bare(spelling);
        JsonStrings strings = new JsonStrings();
        return (values, count) -> {
            TextBatch text = plain.encode(values, count);
            return strings.quote(text.bytes(), text.spans(), values, count);
        };
    }

    private static void base64(Vec values, int count, TextBatch out) {
        out.reserve(count, 0);
        for (int row = 0, at = 0; row < count; row++) {
            int offset = Vec.offset(values.spanAt(row));
            at = out.put(
                    row,
                    Base64.getEncoder()
                            .encode(Arrays.copyOfRange(
                                    values.bytes(), offset, offset + Vec.length(values.spanAt(row)))),
                    at);
        }
    }

    /// Java's names for NaN and the infinities are those that Python, pyarrow and DuckDB read.
    private static void renameNonFinite(Vec floats, int count, TextBatch out, boolean asNull) {
        boolean wide = !floats.layout().inInts();
        for (int row = 0, at = 0; row < count; row++) {
            double value =
                    wide ? Double.longBitsToDouble(floats.longs()[row]) : Float.intBitsToFloat(floats.ints()[row]);
            if (!Double.isFinite(value)) {
                at = out.put(
                        row,
                        asNull ? new byte[0] : Double.toString(value).getBytes(UTF_8),
                        at == 0 ? out.end(count) : at);
            }
        }
    }
}
