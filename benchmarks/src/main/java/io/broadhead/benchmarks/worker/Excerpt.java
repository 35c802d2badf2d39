package io.broadhead.benchmarks.worker;

import static io.broadhead.expr.Exprs.col;

import io.broadhead.DataFrame;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.TimeUnit;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/// What stands for a whole table: its length, and then rows from all over it.
public final class Excerpt {
    private static final int STRIDE = 997;

    private Excerpt() {}

    public static List<List<Object>> of(DataFrame table) {
        return withLength(
                table.height(),
                BroadheadWorker.rowsOf(withDates(
                        table.withRowIndex("p").filter(col("p").mod(STRIDE).eq(0)))));
    }

    /// The dates of a JSON file are inferred as timestamps, as by pyarrow.
    public static DataFrame withDates(DataFrame table) {
        return table.withColumns(
                Exprs.byDtype(DataType.timestamp(TimeUnit.SECOND)).cast(DataType.DATE));
    }

    public static List<List<Object>> of(DuckDbWorker duckDb, String query) throws SQLException {
        return withLength(
                duckDb.fetch("SELECT count(*) FROM (" + query + ")").getFirst().getFirst(),
                duckDb.fetch("FROM (SELECT row_number() OVER () - 1 AS p, * FROM (%s)) WHERE p %% %d = 0"
                        .formatted(query, STRIDE)));
    }

    private static List<List<Object>> withLength(Object length, List<List<Object>> rows) {
        return Stream.concat(Stream.of(List.<Object>of(length.toString())), rows.stream())
                .toList();
    }
}
