package io.broadhead;

import io.broadhead.expr.ColumnSelector;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.lazy.step.Output;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// What [DataFrame#partitionBy] computes: the rows sorted by the first row of their key, and then cut.
final class Partitioning {
    private Partitioning() {}

    static List<DataFrame> of(DataFrame frame, List<Expr> keys) {
        List<Expr> resolved = keys.stream()
                .flatMap(key -> key instanceof ColumnSelector selector
                        ? selector.resolve(frame.schema()).stream().map(Exprs::col)
                        : Stream.of(key))
                .toList();
        if (resolved.isEmpty()) {
            throw new InvalidQueryException("partitionBy needs a key");
        }
        String first = Output.freshName("first row", frame.schema().names());
        DataFrame arranged = frame.lazy()
                .withRowIndex(first)
                .withColumns(Exprs.col(first).min().over(resolved))
                .sort(first)
                .collect();
        long[] sizes = arranged.select(Exprs.col(first))
                .groupBy(first)
                .len()
                .column("len")
                .toLongArray();
        List<Series> columns = arranged.columns().subList(1, arranged.width());
        List<DataFrame> parts = new ArrayList<>();
        long start = 0;
        for (long size : sizes) {
            long from = start;
            parts.add(DataFrame.of(columns.stream()
                    .map(series -> new Series(series.name(), series.column().slice(from, size)))
                    .toList()));
            start += size;
        }
        return List.copyOf(parts);
    }
}
