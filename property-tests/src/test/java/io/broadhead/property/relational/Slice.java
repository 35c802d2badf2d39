package io.broadhead.property.relational;

import io.broadhead.LazyFrame;
import java.util.List;

/// A run of rows.
///
/// @param offset counts from the end if it is negative
record Slice(int offset, int count) implements Operator {
    @Override
    public LazyFrame apply(List<LazyFrame> inputs) {
        return inputs.getFirst().slice(offset, count);
    }

    @Override
    public String sql(List<Input> inputs) {
        String start = offset < 0 ? "count(*) OVER () + " + offset : Integer.toString(offset);
        return "FROM %s QUALIFY row_number() OVER (ORDER BY _p) - (%s) BETWEEN 1 AND %d"
                .formatted(inputs.getFirst().table(), start, count);
    }

    @Override
    public boolean isSettledBy(List<Relation> inputs) {
        return isOrdered(inputs);
    }
}
