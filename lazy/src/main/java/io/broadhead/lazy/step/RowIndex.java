package io.broadhead.lazy.step;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import java.util.Set;

/// Appends an i64 column that counts the rows from `offset`.
public record RowIndex(Step input, String name, long offset) implements TableStep {
    @Override
    public Schema schema() {
        return Schemas.plus(input.schema(), name, DataType.INT64);
    }

    @Override
    public Step withInput(Step input) {
        return new RowIndex(input, name, offset);
    }

    @Override
    public Set<String> reads() {
        return Set.of();
    }

    @Override
    public String describe() {
        return "row index " + name + (offset == 0 ? "" : " from " + offset);
    }
}
