package io.broadhead.property.relational;

import io.broadhead.LazyFrame;
import java.util.List;

record RowIndex(String name) implements Operator {
    @Override
    public LazyFrame apply(List<LazyFrame> inputs) {
        return inputs.getFirst().withRowIndex(name);
    }

    @Override
    public String sql(List<Input> inputs) {
        return "SELECT row_number() OVER (ORDER BY _p) - 1 AS %s, * FROM %s"
                .formatted(name, inputs.getFirst().table());
    }

    @Override
    public boolean isSettledBy(List<Relation> inputs) {
        return isOrdered(inputs);
    }
}
