package io.broadhead.expr;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A column literal whose values are at hand one by one, as they are in the grammar's `(series ...)`.
public record ListedColumn(String name, DataType dtype, List<Scalar> values) implements ColumnLiteral {
    /// An unnamed column of Java values.
    public static ListedColumn of(DataType type, Stream<?> values) {
        return new ListedColumn(
                "", type, values.map(value -> Scalar.of(type, value)).toList());
    }

    @Override
    public long length() {
        return values.size();
    }

    @Override
    public @Nullable Object get(long row) {
        return values.get(Math.toIntExact(row)).value();
    }
}
