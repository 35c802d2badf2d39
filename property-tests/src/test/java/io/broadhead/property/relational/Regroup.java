package io.broadhead.property.relational;

import static io.broadhead.expr.Exprs.col;

import io.broadhead.LazyFrame;
import java.util.List;

/// Collects the first values of each group into a list, and explodes that.
record Regroup(String key, String column, int count) implements Operator {
    @Override
    public LazyFrame apply(List<LazyFrame> inputs) {
        return inputs.getFirst().groupBy(key).agg(col(column).head(count)).explode(column);
    }

    @Override
    public String sql(List<Input> inputs) {
        return """
        SELECT %1$s, %2$s, row_number() OVER (ORDER BY _first, _p) AS _p
        FROM (SELECT *, min(_p) OVER so_far AS _first FROM %3$s
              WINDOW so_far AS (PARTITION BY %1$s ORDER BY _p) QUALIFY row_number() OVER so_far <= %4$d)
        """.formatted(key, column, inputs.getFirst().table(), count);
    }

    @Override
    public boolean isSettledBy(List<Relation> inputs) {
        return isOrdered(inputs);
    }
}
