package io.broadhead.property.relational;

import io.broadhead.LazyFrame;
import io.broadhead.expr.Keep;
import io.broadhead.property.generate.Lists;
import java.util.List;
import java.util.stream.Stream;

record Unique(Keep keep, List<String> subset) implements Operator {
    @Override
    public LazyFrame apply(List<LazyFrame> inputs) {
        return inputs.getFirst().unique(keep, subset.toArray(String[]::new));
    }

    @Override
    public String sql(List<Input> inputs) {
        String test = keep == Keep.NONE
                ? "count(*) OVER same = 1"
                : "_p = " + (keep == Keep.LAST ? "max" : "min") + "(_p) OVER same";
        return "FROM %s WINDOW same AS (PARTITION BY %s) QUALIFY %s"
                .formatted(inputs.getFirst().table(), String.join(", ", subset), test);
    }

    @Override
    public boolean isSettledBy(List<Relation> inputs) {
        return keep == Keep.NONE
                || isOrdered(inputs)
                || subset.containsAll(inputs.getFirst().schema().names());
    }

    @Override
    public Stream<Operator> simpler() {
        return Lists.shorter(subset, 1).map(fewer -> new Unique(keep, fewer));
    }
}
