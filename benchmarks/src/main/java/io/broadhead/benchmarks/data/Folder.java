package io.broadhead.benchmarks.data;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.BiFunction;

/// Where DuckDB writes one data set. A table is generated only while it has no file.
public record Folder(Path path) {
    interface Source {
        /// Creates what the table is made from, and gives the query for its rows.
        String query(Connection connection) throws SQLException;
    }

    /// A path as a literal in SQL.
    public static String quote(Path file) {
        return "'" + file.toString().replace("'", "''") + "'";
    }

    Folder resolve(String name) {
        return new Folder(path.resolve(name));
    }

    TableFile table(String name, List<String> categories, Source source) throws IOException {
        Path file = Files.createDirectories(path).resolve(name + ".parquet");
        generate(file, source, (query, draft) -> "COPY (%s) TO %s (FORMAT parquet)".formatted(query, quote(draft)));
        return new TableFile(name, file, List.of(), categories);
    }

    /// Makes a file unless it exists. `copy` gives the statement that writes a query's rows to a path.
    static void generate(Path file, Source source, BiFunction<String, Path, String> copy) throws IOException {
        if (!Files.exists(file)) {
            Path draft = Files.createTempFile(requireNonNull(file.getParent()), "table", ".draft");
            try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                    Statement statement = connection.createStatement()) {
                statement.execute(copy.apply(source.query(connection), draft));
            } catch (SQLException e) {
                throw new IOException(file + " could not be generated: " + e.getMessage(), e);
            }
            Files.move(draft, file, StandardCopyOption.REPLACE_EXISTING);
        }
    }
}
