package io.broadhead;

import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Quoting;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// One row of a frame, boxed as [Scalar] describes. The typed getters raise on a null, which [#isNull] tests for.
public final class Row {
    private final Schema schema;
    private final List<@Nullable Object> values;

    Row(Schema schema, List<@Nullable Object> values) {
        this.schema = schema;
        this.values = values;
    }

    public Schema schema() {
        return schema;
    }

    /// The values, in the order of the columns.
    public List<@Nullable Object> values() {
        return values;
    }

    public @Nullable Object get(String column) {
        return values.get(schema.indexOf(column));
    }

    public Scalar scalar(String column) {
        return Scalar.of(schema.dtype(column), get(column));
    }

    public boolean isNull(String column) {
        return get(column) == null;
    }

    public long getLong(String column) {
        return scalar(column).asLong();
    }

    public double getDouble(String column) {
        return scalar(column).asDouble();
    }

    public boolean getBoolean(String column) {
        return scalar(column).asBoolean();
    }

    public String getString(String column) {
        return scalar(column).asString();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Row that && schema.equals(that.schema) && values.equals(that.values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }

    @Override
    public String toString() {
        return Quoting.escapeControls(schema.names().stream()
                .map(name -> name + "=" + scalar(name))
                .collect(Collectors.joining(", ", "{", "}")));
    }
}
