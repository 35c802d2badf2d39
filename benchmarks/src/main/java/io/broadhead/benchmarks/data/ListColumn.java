package io.broadhead.benchmarks.data;

import static io.broadhead.expr.Exprs.col;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import java.util.List;
import java.util.Optional;

/// A column of lists that every engine makes of a string column as it loads [FunctionFiles], so that each holds it in
/// its own form before any clock starts. The workers of Polars and pyarrow have their own spellings.
public record ListColumn(String name, String sql, Expr ours) {
    static final List<ListColumn> ALL = List.of(
            new ListColumn("words", "string_split(s, ' ')", col("s").str().split(" ")),
            new ListColumn(
                    "numbers",
                    "regexp_split_to_array(stamp, '[- :]')::BIGINT[]",
                    col("stamp").str().replaceAll("[ :]", "-").str().split("-").cast(DataType.list(DataType.INT64))));

    /// How Broadhead loads a column, which may be one of these.
    public static Expr ours(String column) {
        return named(column).map(list -> list.ours.alias(column)).orElse(col(column));
    }

    /// The same for DuckDB.
    public static String sql(String column) {
        return named(column).map(list -> list.sql + " AS " + column).orElse(column);
    }

    private static Optional<ListColumn> named(String column) {
        return ALL.stream().filter(list -> list.name.equals(column)).findFirst();
    }
}
