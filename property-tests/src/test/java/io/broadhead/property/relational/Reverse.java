package io.broadhead.property.relational;

import io.broadhead.LazyFrame;
import java.util.List;

record Reverse() implements Operator {
    @Override
    public LazyFrame apply(List<LazyFrame> inputs) {
        return inputs.getFirst().reverse();
    }

    @Override
    public String sql(List<Input> inputs) {
        return "SELECT * REPLACE (-_p AS _p) FROM " + inputs.getFirst().table();
    }
}
