package io.broadhead.expr;

import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.typed.Term;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Java's lists and maps as the values of nested types.
final class NestedValues {
    private NestedValues() {}

    static List<@Nullable Object> list(DataType element, List<?> values) {
        List<@Nullable Object> converted = new ArrayList<>(values.size());
        for (Object value : values) {
            converted.add(Scalar.of(element, value).value());
        }
        return Collections.unmodifiableList(converted);
    }

    /// A field that the map leaves out is null. Gives null if the map has a key that is no field.
    static @Nullable Map<String, @Nullable Object> struct(Schema fields, Map<?, ?> values) {
        if (!values.keySet().stream().allMatch(key -> key instanceof String name && fields.contains(name))) {
            return null;
        }
        SequencedMap<String, @Nullable Object> converted = new LinkedHashMap<>();
        for (String name : fields.names()) {
            converted.put(name, Scalar.of(fields.dtype(name), values.get(name)).value());
        }
        return Collections.unmodifiableSequencedMap(converted);
    }

    /// Gives null if a key is null, or two become one.
    static @Nullable Map<Object, @Nullable Object> map(DataType.MapOf type, Map<?, ?> entries) {
        SequencedMap<Object, @Nullable Object> converted = new LinkedHashMap<>();
        entries.forEach((key, value) -> {
            if (key != null) {
                converted.put(
                        JavaValues.convert(type.key(), key),
                        Scalar.of(type.value(), value).value());
            }
        });
        return converted.size() == entries.size() ? Collections.unmodifiableSequencedMap(converted) : null;
    }

    /// Gives null unless the entry has a variant's name and a value.
    static Map.@Nullable Entry<String, Object> variant(Schema variants, Map.Entry<?, ?> entry) {
        return entry.getKey() instanceof String name
                        && variants.contains(name)
                        && entry.getValue() instanceof Object value
                ? Map.entry(name, JavaValues.convert(variants.dtype(name), value))
                : null;
    }

    /// The type of values that stand at one place of a literal. Integers are i64, or f64 among doubles, and
    /// nulls alone are Booleans, as they are in any literal.
    static DataType typeOf(List<?> values) {
        return typeOf(values, 0);
    }

    private static DataType typeOf(List<?> values, int depth) {
        List<?> present = values.stream().filter(Objects::nonNull).toList();
        if (present.isEmpty() || depth > DataType.Nested.MAX_DEPTH) {
            return DataType.BOOLEAN;
        }
        if (present.stream().allMatch(List.class::isInstance)) {
            return DataType.list(typeOf(
                    present.stream().flatMap(list -> ((List<?>) list).stream()).toList(), depth + 1));
        }
        if (present.stream().allMatch(Map.class::isInstance)) {
            return structOf(
                    present.stream().<Map<?, ?>>map(map -> (Map<?, ?>) map).toList(), depth + 1);
        }
        return present.stream()
                .map(NestedValues::typeOfLeaf)
                .reduce(NestedValues::wider)
                .orElseThrow();
    }

    private static DataType structOf(List<Map<?, ?>> maps, int depth) {
        Stream<String> keys = maps.stream()
                .flatMap(map -> map.keySet().stream())
                .map(String::valueOf)
                .distinct();
        // The order of `Map.of` changes from run to run, and a type must not.
        List<String> names = (maps.stream().allMatch(NestedValues::keepsOrder) ? keys : keys.sorted()).toList();
        return DataType.struct(Schema.of(
                names,
                names.stream()
                        .map(name ->
                                typeOf(maps.stream().map(map -> map.get(name)).toList(), depth))
                        .toList()));
    }

    private static boolean keepsOrder(Map<?, ?> map) {
        return map instanceof SequencedMap;
    }

    private static DataType typeOfLeaf(Object value) {
        return switch (value) {
            case Byte _, Short _, Integer _, Long _ -> DataType.INT64;
            case BigInteger number -> number.bitLength() < 64 ? DataType.INT64 : DataType.UINT64;
            case Double _ -> DataType.FLOAT64;
            case List<?> _, Map<?, ?> _ -> throw new InvalidQueryException("the values of a list must be of one kind");
            default -> JavaValues.typeOf(value);
        };
    }

    private static DataType wider(DataType a, DataType b) {
        return a.equals(b)
                ? a
                : Catalog.call("coalesce", new Term.Column("a", a), new Term.Column("b", b))
                        .type();
    }
}
