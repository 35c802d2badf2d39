package io.broadhead.benchmarks.functions;

import io.broadhead.benchmarks.data.FunctionFiles;
import io.broadhead.benchmarks.queries.Query;
import io.broadhead.expr.AggregateOps;
import io.broadhead.expr.ColumnOps;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// One function of the columns of [FunctionFiles], which the peers' code has as variables.
///
/// @param sql an expression for DuckDB, or a whole query with `$table` for the table's name
/// @param polars an expression in JavaScript, or null if Polars lacks the function
/// @param pyarrow an expression in Python, or null likewise
public record Call(
        String name,
        Function<Columns, Object> ours,
        String sql,
        @Nullable String polars,
        @Nullable String pyarrow) {
    /// Gives an `Expr` or a `Series` for each column, so that one call serves both interfaces.
    public interface Columns {
        Object named(String name);

        default ColumnOps<?> get(String name) {
            return (ColumnOps<?>) named(name);
        }

        default AggregateOps<?> all(String name) {
            return (AggregateOps<?>) named(name);
        }
    }

    /// The call as a query on each table.
    Stream<Query> queries(String family) {
        return Stream.of(
                query(family + "." + name, FunctionFiles.PLAIN),
                query(family + "." + name + "-nulls", FunctionFiles.WITH_NULLS));
    }

    private Query query(String title, String table) {
        return new Query(
                title,
                Query.Check.SAMPLE,
                (sql.contains("$table") ? sql : "SELECT " + sql + " FROM $table").replace("$table", table),
                tables -> tables.get(table).select((Expr) ours.apply(Exprs::col)),
                new Query.Single(table, this));
    }
}
