package io.broadhead.engine.column;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.scalar.Spans;
import io.broadhead.expr.scalar.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/// Moves single values between a [Vec] and the Java objects that `Scalar` describes.
final class Boxes {
    private Boxes() {}

    static Object get(Vec vec, int row) {
        return switch (vec.type()) {
            case DataType type
            when vec.layout() == Layout.VIEW ->
                Spans.box(type, vec.bytes(), Vec.offset(vec.spanAt(row)), Vec.length(vec.spanAt(row)));
            case DataType.ListOf _ -> {
                List<@Nullable Object> list = new ArrayList<>();
                forEachElement(vec, row, (values, i) -> list.add(values.get(i)));
                yield Collections.unmodifiableList(list);
            }
            case DataType.MapOf _ -> getMap(vec, row);
            case DataType.UnionOf union -> {
                int variant = vec.field(0).ints()[row];
                yield Map.entry(
                        union.variants().names().get(variant),
                        requireNonNull(vec.field(1 + variant).get(row)));
            }
            case DataType.StructOf(Schema fields) -> {
                SequencedMap<String, @Nullable Object> map = new LinkedHashMap<>();
                for (int i = 0; i < fields.size(); i++) {
                    map.put(fields.names().get(i), vec.field(i).get(row));
                }
                yield Collections.unmodifiableSequencedMap(map);
            }
            default -> Words.box(vec.type(), vec.word(row), vec.layout() == Layout.WIDE ? vec.highs()[row] : 0);
        };
    }

    private static void forEachElement(Vec lists, int row, ObjIntConsumer<Vec> reader) {
        ElementCursor cursor = new ElementCursor(Layout.children(lists.type()).getFirst());
        for (cursor.start(lists, new int[] {row}, 1); cursor.next(); ) {
            Vec values = cursor.values();
            for (int i = 0; i < cursor.size(); i++) {
                reader.accept(values, i);
            }
        }
    }

    private static Object getMap(Vec maps, int row) {
        SequencedMap<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        forEachElement(maps, row, (entries, i) -> {
            Object key = entries.field(0).get(i);
            if (map.containsKey(key)) {
                throw new ComputeException("a map has the key " + key + " twice, which a Java Map cannot; cast it to "
                        + Layout.stored(maps.type()));
            }
            map.put(key, entries.field(1).get(i));
        });
        return Collections.unmodifiableSequencedMap(map);
    }

    static void set(Vec vec, int row, Object value) {
        switch (vec.type()) {
            case DataType _
            when vec.layout() == Layout.VIEW -> {
                byte[] encoded = Spans.bytes(value);
                vec.setText(row, encoded, 0, encoded.length);
            }
            case DataType.ListOf _ -> {
                int at = claim(vec, row, ((List<?>) value).size());
                for (Object element : (List<?>) value) {
                    vec.elements().own().set(at++, element);
                }
            }
            case DataType.MapOf _ -> {
                int at = claim(vec, row, ((Map<?, ?>) value).size());
                for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                    vec.elements().own().field(0).set(at, entry.getKey());
                    vec.elements().own().field(1).set(at++, entry.getValue());
                }
            }
            case DataType.StructOf(Schema fields) -> {
                for (int i = 0; i < fields.size(); i++) {
                    vec.field(i).set(row, ((Map<?, ?>) value).get(fields.names().get(i)));
                }
            }
            case DataType.UnionOf union -> {
                Map.Entry<?, ?> entry = (Map.Entry<?, ?>) value;
                int variant = union.variants().indexOf((String) entry.getKey());
                vec.field(0).set(row, variant);
                for (int i = 0; i < union.variants().size(); i++) {
                    vec.field(1 + i).set(row, i == variant ? entry.getValue() : null);
                }
            }
            default -> vec.setWords(row, Words.low(vec.type(), value), Words.high(value));
        }
    }

    private static int claim(Vec lists, int row, int size) {
        int at = lists.elements().claim(size);
        lists.longs()[row] = Vec.span(at, size);
        return at;
    }
}
