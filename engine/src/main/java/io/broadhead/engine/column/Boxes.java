package io.broadhead.engine.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.scalar.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/// Moves single values between a [Vec] and the Java objects that `Scalar` describes.
final class Boxes {
    private Boxes() {}

    static Object get(Vec vec, int row) {
        return switch (vec.type()) {
            case DataType.Text _ ->
                new String(vec.bytes(), Vec.offset(vec.spanAt(row)), Vec.length(vec.spanAt(row)), UTF_8);
            case DataType.ListOf(DataType element) -> {
                List<@Nullable Object> list = new ArrayList<>();
                ElementCursor cursor = new ElementCursor(element);
                for (cursor.start(vec, new int[] {row}, 1); cursor.next(); ) {
                    Vec values = cursor.values();
                    for (int i = 0; i < cursor.size(); i++) {
                        list.add(values.get(i));
                    }
                }
                yield Collections.unmodifiableList(list);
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

    static void set(Vec vec, int row, Object value) {
        switch (value) {
            case String text -> {
                byte[] encoded = text.getBytes(UTF_8);
                vec.setText(row, encoded, 0, encoded.length);
            }
            case List<?> list -> {
                int at = vec.elements().claim(list.size());
                vec.longs()[row] = Vec.span(at, list.size());
                for (Object element : list) {
                    vec.elements().own().set(at++, element);
                }
            }
            case Map<?, ?> map -> {
                List<String> names = ((DataType.StructOf) vec.type()).fields().names();
                for (int i = 0; i < names.size(); i++) {
                    vec.field(i).set(row, map.get(names.get(i)));
                }
            }
            default -> vec.setWords(row, Words.low(vec.type(), value), Words.high(value));
        }
    }
}
