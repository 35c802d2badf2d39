package io.broadhead.benchmarks.queries;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.len;

import io.broadhead.LazyFrame;
import io.broadhead.expr.Expr;
import java.util.List;

/// Queries that are run for their effect on the JVM, on a table of a key and then numbers.
public final class Notebook {
    private Notebook() {}

    /// What a user might have run before. None has a measured query's shape.
    public static List<LazyFrame> otherShapes(LazyFrame table, List<String> columns) {
        String key = columns.getFirst();
        Expr number = col(columns.get(2));
        return List.of(
                table.filter(number.ne(10))
                        .groupBy(key)
                        .agg(number.max().alias("most"), number.sum())
                        .sort(key),
                table.filter(number.add(1).lt(40)).select(number.mul(2).mean(), len()),
                table.select(columns.stream().map(name -> col(name).min()).toList()));
    }

    /// A query with a result of up to 50,000 rows, whose constant differs with the round.
    public static LazyFrame dropped(LazyFrame table, List<String> columns, int round) {
        Expr number = col(columns.get(2));
        return table.head(50_000).filter(number.gt(round % 20)).select(col(columns.getFirst()), number.add(round));
    }
}
