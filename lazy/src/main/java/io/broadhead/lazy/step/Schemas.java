package io.broadhead.lazy.step;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Builds one schema from another.
public final class Schemas {
    private Schemas() {}

    public static Schema plus(Schema schema, String name, DataType type) {
        return Schema.of(
                Stream.concat(schema.names().stream(), Stream.of(name)).toList(),
                Stream.concat(schema.dtypes().stream(), Stream.of(type)).toList());
    }

    /// The columns that pass a test, in their order.
    public static Schema filter(Schema schema, Predicate<String> keep) {
        return schema.select(schema.names().stream().filter(keep).toList());
    }

    /// The columns of each schema in turn.
    public static Schema beside(List<Schema> schemas) {
        return Schema.of(
                schemas.stream().flatMap(schema -> schema.names().stream()).toList(),
                schemas.stream().flatMap(schema -> schema.dtypes().stream()).toList());
    }

    /// Columns whose names mean nothing.
    public static Schema numbered(List<DataType> types) {
        return Schema.of(
                IntStream.range(0, types.size()).mapToObj(Integer::toString).toList(), types);
    }
}
