package io.broadhead.property.run;

import io.broadhead.DataFrame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The second oracle, for operators that pyarrow lacks: one DuckDB for the whole run.
///
/// ```java
/// DataFrame expected = DuckDb.frame("SELECT k, median(v) FROM t GROUP BY k ORDER BY min(rowid)",
/// Map.of("t", frame));
/// ```
///
/// Each frame becomes a table, whose `rowid` counts its rows from 0. Dictionaries arrive decoded and
/// seconds as milliseconds. DuckDB calls all NaNs equal and greatest.
public final class DuckDb {
    private static @Nullable Connection connection;

    private interface Reader<T> {
        T read(Statement statement, Path file) throws SQLException;
    }

    private DuckDb() {}

    /// The result as DuckDB writes it to Parquet. That makes a `HUGEINT`, such as a sum of integers, a float:
    /// so cast it.
    public static DataFrame frame(String sql, Map<String, DataFrame> tables) {
        return with(tables, sql, (statement, file) -> {
            statement.execute(
                    "COPY (%s) TO %s (FORMAT parquet, DICTIONARY_SIZE_LIMIT 0)".formatted(sql, text(file.toString())));
            return DataFrame.read(file);
        });
    }

    /// Writes a result as Parquet, with more options of `COPY`.
    public static void write(String sql, String options, Path file) {
        var _ = with(
                Map.of(),
                sql,
                (statement, _) -> statement.execute(
                        "COPY (%s) TO %s (FORMAT parquet, %s)".formatted(sql, text(file.toString()), options)));
    }

    /// The result as JDBC boxes it, but with a date as a `LocalDate` and a list as a `List`.
    public static List<List<@Nullable Object>> rows(String sql, Map<String, DataFrame> tables) {
        return with(tables, sql, (statement, _) -> {
            List<List<@Nullable Object>> rows = new ArrayList<>();
            try (ResultSet result = statement.executeQuery(sql)) {
                int width = result.getMetaData().getColumnCount();
                while (result.next()) {
                    rows.add(new ArrayList<>());
                    for (int column = 1; column <= width; column++) {
                        rows.getLast().add(plain(result.getObject(column)));
                    }
                }
            }
            return rows;
        });
    }

    /// A column's or a table's name in SQL.
    public static String name(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /// A string literal in SQL.
    public static String text(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    private static @Nullable Object plain(@Nullable Object value) throws SQLException {
        if (value instanceof Array array) {
            List<@Nullable Object> items = new ArrayList<>();
            for (Object item : (Object[]) array.getArray()) {
                items.add(plain(item));
            }
            return items;
        }
        return value instanceof Date date ? date.toLocalDate() : value;
    }

    private static synchronized <T> T with(Map<String, DataFrame> tables, String sql, Reader<T> reader) {
        try (Statement statement = connection().createStatement()) {
            Path file = Files.createTempFile("duckdb", ".parquet");
            try {
                for (Map.Entry<String, DataFrame> table : tables.entrySet()) {
                    table.getValue().write(file);
                    statement.execute("CREATE OR REPLACE TABLE %s AS FROM read_parquet(%s)"
                            .formatted(name(table.getKey()), text(file.toString())));
                }
                return reader.read(statement, file);
            } finally {
                Files.deleteIfExists(file);
            }
        } catch (SQLException | IOException e) {
            throw new IllegalStateException("DuckDB could not run " + sql + ": " + e.getMessage(), e);
        }
    }

    private static Connection connection() throws SQLException {
        if (connection == null) {
            connection = DriverManager.getConnection("jdbc:duckdb:");
            try (Statement statement = connection.createStatement()) {
                // One path holds many files in turn, so nothing may be remembered about it.
                statement.execute("SET enable_external_file_cache = false");
                statement.execute("SET autoinstall_known_extensions = false");
                statement.execute("SET threads = 1");
                statement.execute("SET TimeZone = 'UTC'");
            }
        }
        return connection;
    }
}
