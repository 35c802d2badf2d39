package io.broadhead;

import static io.broadhead.expr.DataType.*;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Short spellings of nested types and values, which may hold nulls.
final class Nests {
    static final DataType INTS = list(INT64);
    static final DataType WORDS = list(STRING);
    static final DataType POINT = struct(Schema.of(List.of("x", "tags"), List.of(INT64, WORDS)));

    private Nests() {}

    static List<Object> of(Object... elements) {
        return Arrays.stream(elements)
                .map(element -> element instanceof Integer small ? Long.valueOf(small) : element)
                .toList();
    }

    static Map<String, Object> point(Integer x, List<Object> tags) {
        Map<String, Object> point = new LinkedHashMap<>();
        point.put("x", x == null ? null : Long.valueOf(x));
        point.put("tags", tags);
        return point;
    }

    static Series series(String name, DataType type, Object... values) {
        return Series.of(name, type, values);
    }
}
