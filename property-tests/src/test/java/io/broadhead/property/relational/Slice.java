package io.broadhead.property.relational;

import io.broadhead.LazyFrame;
import java.util.List;

record Slice(int offset, int count) implements Operator {
    @Override
    public LazyFrame apply(List<LazyFrame> inputs) {
        return inputs.getFirst().slice(offset, count);
    }

    @Override
    public String sql(List<Input> inputs) {
        return "FROM %s ORDER BY _p LIMIT %d OFFSET %d"
                .formatted(inputs.getFirst().table(), count, offset);
    }

    @Override
    public boolean isSettledBy(List<Relation> inputs) {
        return isOrdered(inputs);
    }
}
