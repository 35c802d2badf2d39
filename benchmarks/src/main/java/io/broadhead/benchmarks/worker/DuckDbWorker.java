package io.broadhead.benchmarks.worker;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/// Runs a query on DuckDB. In memory it reads a native table whose strings are enums.
public final class DuckDbWorker {
    private DuckDbWorker() {}

    public static void main(String[] arguments) throws Exception {
        Worker.Job job = Worker.Job.parse(arguments);
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            statement.execute("SET threads = " + job.threads());
            String file = "read_parquet(" + quote(job.file()) + ")";
            String sql =
                    sql(job.query(), job.storage() == Storage.MEMORY ? load(statement, file, job.columns()) : file);
            Worker.serve(_ -> {
                List<List<Object>> rows = fetch(statement, sql);
                return () -> rows;
            });
        }
    }

    public static String quote(Path file) {
        return "'" + file.toString().replace("'", "''") + "'";
    }

    private static String sql(Query query, String table) {
        return switch (query) {
            case Q1 -> """
                    SELECT l_returnflag, l_linestatus, sum(l_quantity), sum(l_extendedprice),
                           sum(l_extendedprice * (1 - l_discount)),
                           sum(l_extendedprice * (1 - l_discount) * (1 + l_tax)),
                           avg(l_quantity), avg(l_extendedprice), avg(l_discount), count(*)
                    FROM %s
                    WHERE l_shipdate <= DATE '1998-09-02'
                    GROUP BY l_returnflag, l_linestatus
                    ORDER BY l_returnflag, l_linestatus
                    """.formatted(table);
            case Q6 -> """
                    SELECT sum(l_extendedprice * l_discount)
                    FROM %s
                    WHERE l_shipdate >= DATE '1994-01-01' AND l_shipdate < DATE '1995-01-01'
                      AND l_discount BETWEEN 0.05 AND 0.07 AND l_quantity < 24
                    """.formatted(table);
            case FLIGHTS -> """
                    SELECT origin, sum(delay), avg(delay), count(*)
                    FROM %s
                    WHERE delay > 15 AND distance >= 500
                    GROUP BY origin
                    """.formatted(table);
        };
    }

    /// Gives the name of the table.
    private static String load(Statement statement, String file, List<String> columns) throws SQLException {
        List<String> selected = new ArrayList<>();
        for (List<Object> column :
                fetch(statement, "DESCRIBE SELECT " + String.join(", ", columns) + " FROM " + file)) {
            Object name = column.getFirst();
            if (column.get(1).equals("VARCHAR")) {
                statement.execute("CREATE TYPE %1$s_enum AS ENUM (SELECT DISTINCT %1$s FROM %2$s ORDER BY 1)"
                        .formatted(name, file));
                selected.add("%1$s::%1$s_enum AS %1$s".formatted(name));
            } else {
                selected.add(name.toString());
            }
        }
        statement.execute("CREATE TABLE loaded AS SELECT " + String.join(", ", selected) + " FROM " + file);
        return "loaded";
    }

    private static List<List<Object>> fetch(Statement statement, String sql) throws SQLException {
        List<List<Object>> rows = new ArrayList<>();
        try (ResultSet result = statement.executeQuery(sql)) {
            int width = result.getMetaData().getColumnCount();
            while (result.next()) {
                rows.add(new ArrayList<>());
                for (int column = 1; column <= width; column++) {
                    rows.getLast().add(result.getObject(column));
                }
            }
        }
        return rows;
    }
}
