package io.broadhead.property.relational;

import static io.broadhead.expr.Exprs.col;

import io.broadhead.LazyFrame;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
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
        FORWARD_FILL;

        boolean keepsKind() {
            return this == SHIFT || this == FORWARD_FILL;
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
        };
        String values = "%s OVER (%s %s) AS %s"
                .formatted(
                        call.formatted(input.table() + "." + column),
                        partition.isEmpty() ? "" : "PARTITION BY " + String.join(", ", partition),
                        function == Function.COUNT ? "" : "ORDER BY _p",
                        name);
        return (input.schema().contains(name) ? "SELECT * REPLACE (%s) FROM %s" : "SELECT *, %s FROM %s")
                .formatted(values, input.table());
    }

    @Override
    public boolean isSettledBy(List<Relation> inputs) {
        return function == Function.COUNT || isOrdered(inputs);
    }

    @Override
    public Stream<Operator> simpler() {
        return Lists.shorter(partition, 0).map(fewer -> new Window(name, function, column, fewer));
    }
}
