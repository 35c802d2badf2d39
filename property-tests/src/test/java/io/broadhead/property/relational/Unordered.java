package io.broadhead.property.relational;

import io.broadhead.LazyFrame;
import java.util.List;

record Unordered() implements Operator {
    @Override
    public LazyFrame apply(List<LazyFrame> inputs) {
        return inputs.getFirst().unordered();
    }

    @Override
    public String sql(List<Input> inputs) {
        return "FROM " + inputs.getFirst().table();
    }

    @Override
    public boolean isOrdered(List<Relation> inputs) {
        return false;
    }
}
