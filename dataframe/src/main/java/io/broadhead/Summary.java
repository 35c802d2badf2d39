package io.broadhead;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.lazy.step.Output;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// What [DataFrame#describe] computes.
final class Summary {
    private static final List<String> STATISTICS = List.of("count", "null_count", "mean", "min", "max");

    private Summary() {}

    static DataFrame of(DataFrame frame) {
        List<Series> columns = new ArrayList<>();
        columns.add(Series.of(Output.freshName("statistic", frame.schema().names()), DataType.STRING, STATISTICS));
        frame.columns().forEach(column -> columns.add(of(column)));
        return DataFrame.of(columns);
    }

    private static Series of(Series series) {
        Expr column = Exprs.col(series.name());
        Expr mean = switch (series.dtype().decoded()) {
            case DataType.Bool _, DataType.Int _, DataType.Floating _, DataType.Decimal _ -> column.mean();
            default -> Exprs.lit(null);
        };
        List<Expr> statistics =
                List.of(column.count(), Exprs.len().sub(column.count()), mean, column.min(), column.max());
        Row row = series.toFrame()
                .select(IntStream.range(0, statistics.size())
                        .mapToObj(i -> statistics.get(i).alias(STATISTICS.get(i)))
                        .toList())
                .row(0);
        return Series.of(
                series.name(),
                DataType.STRING,
                STATISTICS.stream()
                        .map(row::scalar)
                        .<@Nullable String>map(value -> value.isNull() ? null : value.toString())
                        .toList());
    }
}
