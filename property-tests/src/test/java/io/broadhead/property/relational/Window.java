package io.broadhead.property.relational;

import static io.broadhead.expr.Exprs.col;

import io.broadhead.LazyFrame;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.RankMethod;
import io.broadhead.property.generate.Lists;
import java.util.List;
import java.util.stream.Stream;

/// Adds or replaces a column with a function of its partition's rows.
record Window(String name, Window.Function function, String column, List<String> partition) implements Operator {
    enum Function {
        COUNT,
        ROW_NUMBER,
        CUM_COUNT,
        SHIFT,
        FORWARD_FILL,
        MIN,
        DENSE_RANK;

        boolean keepsKind() {
            return this == SHIFT || this == FORWARD_FILL || this == MIN;
        }

        boolean observesOrder() {
            return this != COUNT && this != MIN && this != DENSE_RANK;
        }
    }

    @Override
    public LazyFrame apply(List<LazyFrame> inputs) {
        Expr values = switch (function) {
            case COUNT -> col(column).count();
            case ROW_NUMBER -> Exprs.rowNumber();
            case CUM_COUNT -> col(column).cumCount();
            case SHIFT -> col(column).shift();
            case FORWARD_FILL -> col(column).forwardFill();
            case MIN -> col(column).min();
            case DENSE_RANK -> col(column).rank(RankMethod.DENSE);
        };
        return inputs.getFirst().withColumns((partition.isEmpty() ? values : values.over(partition)).alias(name));
    }

    @Override
    public String sql(List<Input> inputs) {
        Input input = inputs.getFirst();
        String call = switch (function) {
            case COUNT, CUM_COUNT -> "count(%s)";
            case ROW_NUMBER -> "row_number()";
            case SHIFT -> "lag(%s)";
            case FORWARD_FILL -> "last_value(%s IGNORE NULLS)";
            case MIN -> "min(%s)";
            case DENSE_RANK -> "dense_rank()";
        };
        String operand = input.table() + "." + column;
        boolean ranks = function == Function.DENSE_RANK;
        String values = "CASE WHEN %s THEN %s OVER (%s %s) END AS %s"
                .formatted(
                        ranks ? operand + " IS NOT NULL" : "true",
                        call.formatted(operand),
                        partition.isEmpty() ? "" : "PARTITION BY " + String.join(", ", partition),
                        ranks ? "ORDER BY " + operand : function.observesOrder() ? "ORDER BY _p" : "",
                        name);
        return (input.schema().contains(name) ? "SELECT * REPLACE (%s) FROM %s" : "SELECT *, %s FROM %s")
                .formatted(values, input.table());
    }

    @Override
    public boolean isSettledBy(List<Relation> inputs) {
        return !function.observesOrder() || isOrdered(inputs);
    }

    @Override
    public Stream<Operator> simpler() {
        return Lists.shorter(partition, 0).map(fewer -> new Window(name, function, column, fewer));
    }
}
