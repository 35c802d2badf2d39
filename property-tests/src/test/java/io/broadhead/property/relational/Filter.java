package io.broadhead.property.relational;

import io.broadhead.LazyFrame;
import java.util.List;
import java.util.stream.Stream;

record Filter(Formula condition) implements Operator {
    @Override
    public LazyFrame apply(List<LazyFrame> inputs) {
        return inputs.getFirst().filter(condition.expr());
    }

    @Override
    public String sql(List<Input> inputs) {
        return "FROM " + inputs.getFirst().table() + " WHERE "
                + inputs.getFirst().scope().sql(condition);
    }

    @Override
    public Stream<String> failing(List<Input> inputs) {
        return Stream.of(inputs.getFirst().failing(List.of(condition)));
    }

    @Override
    public Stream<Operator> simpler() {
        return condition.simpler().map(Filter::new);
    }
}
