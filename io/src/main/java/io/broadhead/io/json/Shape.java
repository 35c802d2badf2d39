package io.broadhead.io.json;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Quoting;
import java.util.List;

/// How the values at one place in the rows are read.
///
/// @param name the key, if it is a member of objects
/// @param path what messages call it, such as `items[].price`
/// @param given whether the type was not inferred
/// @param parts a struct's fields, or the one element of a list or a map
record Shape(String name, String path, DataType type, boolean given, List<Shape> parts) {
    static Shape given(String name, String path, DataType type) {
        List<Shape> parts = switch (Layout.stored(type)) {
            case DataType.StructOf(Schema fields) ->
                fields.names().stream()
                        .map(field -> given(field, memberPath(path, field), fields.dtype(field)))
                        .toList();
            case DataType.ListOf(DataType element) -> List.of(given("", elementPath(path), element));
            default -> List.of();
        };
        return new Shape(name, path, type, true, parts);
    }

    /// A row's own path is empty.
    static String memberPath(String object, String name) {
        return object.isEmpty() ? name : object + "." + name;
    }

    static String elementPath(String array) {
        return array + "[]";
    }

    static String field(String path) {
        return "the field " + Quoting.quote(path);
    }

    static Schema schemaOf(List<Shape> fields) {
        return Schema.of(
                fields.stream().map(Shape::name).toList(),
                fields.stream().map(Shape::type).toList());
    }
}
