package io.broadhead.lazy.step;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import java.util.Set;

/// Appends, after all the input's rows, as many copies of each as a column says. They hold the values of an expression
/// that makes rows, and share the keys and the totals of the row that they copy.
///
/// @param counts an i64 column; a null or a negative count asks for none
/// @param origin an i32 column that tells the rows apart, and is `number` in these copies
/// @param index a new i64 column, which numbers each row's copies from 0
/// @param label what the user wrote
public record Copies(Step input, String counts, String origin, int number, String index, String label)
        implements TableStep {
    @Override
    public Schema schema() {
        return Schemas.plus(input.schema(), index, DataType.INT64);
    }

    @Override
    public Step withInput(Step rows) {
        return new Copies(rows, counts, origin, number, index, label);
    }

    @Override
    public Set<String> reads() {
        return Set.of(counts, origin);
    }

    @Override
    public String describe() {
        return "make rows for " + label;
    }
}
