package io.broadhead.benchmarks.worker;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.len;
import static io.broadhead.expr.Exprs.lit;

import io.broadhead.DataFrame;
import io.broadhead.Series;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/// One row that stands for a large result: the number of rows, and for each column its count, its sum and a
/// weighted sum.
///
/// A string counts as the number after its first two letters, and an integer as its remainder by a prime. A
/// row's weight comes from its first column, so that values in the wrong rows show; or from its position,
/// where order counts.
public final class Digest {
    private static final int PRIME = 1_000_003;
    private static final int WEIGHTS = 1009;

    private Digest() {}

    public static DataFrame of(DataFrame result, boolean ordered) {
        List<Expr> numbers = result.columns().stream()
                .map(column -> number(col(column.name()), column.dtype().decoded()))
                .toList();
        Expr weight = (ordered ? col("position") : numbers.getFirst()).mod(WEIGHTS);
        List<Expr> sums = new ArrayList<>(List.of(len()));
        for (Expr number : numbers) {
            for (Expr sum :
                    List.of(number.count(), number.sum(), number.mul(weight).sum())) {
                sums.add(sum.alias("sum" + sums.size()));
            }
        }
        DataFrame rows = ordered
                ? result.withColumns(lit(Series.ofLong(
                                "position", LongStream.range(0, result.height()).toArray()))
                        .alias("position"))
                : result;
        return rows.select(sums);
    }

    private static Expr number(Expr column, DataType type) {
        if (type instanceof DataType.Floating) {
            return column;
        }
        return (type instanceof DataType.Text ? column.str().slice(2, Integer.MAX_VALUE) : column)
                .cast(DataType.INT64)
                .mod(PRIME);
    }

    /// The same for a query whose columns have these types in DuckDB. Ours is a floor's remainder and SQL's is
    /// not.
    static String sql(String query, List<String> types, boolean ordered) {
        List<String> names =
                IntStream.range(0, types.size()).mapToObj(i -> "c" + i).toList();
        List<String> numbers = IntStream.range(0, types.size())
                .mapToObj(i -> number(names.get(i), types.get(i)))
                .toList();
        String weight = "(%s %% %d)".formatted(ordered ? "position" : numbers.getFirst(), WEIGHTS);
        String sums = numbers.stream()
                .map(number -> "count(%1$s), sum(%1$s), sum(%1$s * %2$s)".formatted(number, weight))
                .collect(Collectors.joining(", "));
        return "SELECT count(*), %s FROM (SELECT *%s FROM (%s) AS result(%s))"
                .formatted(
                        sums, ordered ? ", row_number() OVER () - 1 AS position" : "", query, String.join(", ", names));
    }

    private static String number(String column, String type) {
        if (type.equals("DOUBLE")) {
            return column;
        }
        String whole =
                type.equals("VARCHAR") || type.startsWith("ENUM") ? "substr(" + column + "::VARCHAR, 3)" : column;
        return "((%1$s::BIGINT %% %2$d + %2$d) %% %2$d)".formatted(whole, PRIME);
    }
}
