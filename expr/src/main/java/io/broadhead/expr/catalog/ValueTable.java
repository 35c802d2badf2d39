package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.body.Conversions;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.body.Lookups;
import io.broadhead.expr.body.Texts;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Lane;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.scalar.Spans;
import io.broadhead.expr.scalar.Value;
import io.broadhead.expr.scalar.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Flat values in one array, from which a kernel reads the one at a position.
///
/// The header tells where a byte of validity for each entry starts, or is 0 if no value is null. A null entry comes
/// before the first, so -1 is a position too. A string's entry is the span of its bytes, which come last.
final class ValueTable {
    private ValueTable() {}

    /// `values` are boxed as [Scalar] describes.
    static byte[] of(DataType type, List<@Nullable Object> values) {
        byte[][] texts = Spans.hold(type)
                ? values.stream()
                        .map(value -> value == null ? new byte[0] : Spans.bytes(value))
                        .toArray(byte[][]::new)
                : new byte[0][];
        int words = words(type);
        long validity = Lookups.HEADER + (values.size() + 1L) * words * Long.BYTES;
        long text = validity + values.size() + 1;
        byte[] result = allocate(
                text + Stream.of(texts).mapToLong(bytes -> bytes.length).sum() + Texts.SLACK);
        ByteBuffer table = view(result).position((int) text);
        for (int i = 0; i < values.size(); i++) {
            Object value = values.get(i);
            int entry = Lookups.HEADER + (i + 1) * words * Long.BYTES;
            if (value == null) {
                table.putInt(0, (int) validity);
                continue;
            }
            table.put((int) validity + i + 1, (byte) 1);
            if (texts.length > 0) {
                table.putLong(entry, (long) table.position() << 32 | texts[i].length)
                        .put(texts[i]);
            } else {
                table.putLong(entry, Words.low(type, value));
                if (words == 2) {
                    table.putLong(entry + Long.BYTES, Words.high(value));
                }
            }
        }
        return result;
    }

    static byte[] allocate(long bytes) {
        if (bytes > Texts.LONGEST) {
            throw new LimitException("a table of these values would take more than 1 GiB; use a join");
        }
        return new byte[(int) bytes];
    }

    static ByteBuffer view(byte[] table) {
        return ByteBuffer.wrap(table).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static int words(DataType type) {
        return Lane.of(type).size() == 2 ? 2 : 1;
    }

    /// The value at a position of -1 or more. Its validity is right only from 0 on.
    static Value read(Site site, DataType type, byte[] values, Op position) {
        Graph graph = site.graph();
        Op table = graph.parameter(values);
        Op first = site.call(Lookups.class, "entry", table, position, words(type), 0);
        List<Op> words = switch (Lane.of(type).getFirst()) {
            case BOOL -> List.of(graph.not(site.call(Integers.class, "equal", first, 0L)));
            case F32 -> List.of(site.call(Conversions.class, "floatOfBits", first));
            case F64 -> List.of(site.call(Conversions.class, "doubleOfBits", first));
            case BYTES ->
                List.of(table, site.call(Texts.class, "offset", first), site.call(Texts.class, "length", first));
            case I32, I64, OBJECT ->
                words(type) == 1
                        ? List.of(first)
                        : List.of(first, site.call(Lookups.class, "entry", table, position, 2, 1));
        };
        int validity = view(values).getInt(0);
        return Value.of(
                words,
                validity == 0
                        ? Op.TRUE
                        : site.call(Lookups.class, "isPresent", table, position, graph.parameter(validity)));
    }
}
