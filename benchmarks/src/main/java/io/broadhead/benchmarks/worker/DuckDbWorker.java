package io.broadhead.benchmarks.worker;

import io.broadhead.benchmarks.data.ListColumn;
import io.broadhead.benchmarks.data.TableFile;
import io.broadhead.benchmarks.queries.Query;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Runs queries on DuckDB. In memory it reads native tables whose categories are enums. A run ends when
/// DuckDB holds the whole result, so JDBC's boxing of it is not timed.
public final class DuckDbWorker implements Worker.Handler, AutoCloseable {
    private final Connection connection = DriverManager.getConnection("jdbc:duckdb:");
    private final Statement statement = connection.createStatement();

    private final @Nullable Path output;

    public DuckDbWorker(Worker.Job job) throws SQLException {
        this.output = job.output();
        statement.execute("SET threads = " + job.threads());
        if (job.storage() == Storage.MEMORY) {
            createEnums(job.tables());
        }
        for (TableFile table : job.tables()) {
            statement.execute(
                    job.storage() == Storage.MEMORY
                            ? load(table)
                            : "CREATE VIEW " + table.name() + " AS " + from(table));
        }
    }

    public static void main(String[] arguments) throws Exception {
        try (DuckDbWorker worker = new DuckDbWorker(Worker.job(arguments))) {
            Worker.serve(worker);
        }
    }

    /// Columns of one name share a type, so that a join compares their codes.
    private void createEnums(List<TableFile> tables) throws SQLException {
        for (String name : tables.stream()
                .flatMap(table -> table.categories().stream())
                .distinct()
                .toList()) {
            String values = tables.stream()
                    .filter(table -> table.categories().contains(name))
                    .map(table -> "SELECT DISTINCT " + name + " " + from(table))
                    .collect(Collectors.joining(" UNION "));
            statement.execute("CREATE TYPE %s_enum AS ENUM (%s ORDER BY 1)".formatted(name, values));
        }
    }

    private static String load(TableFile table) {
        String kept = table.columns().isEmpty()
                ? "*"
                : table.columns().stream().map(ListColumn::sql).collect(Collectors.joining(", "));
        String encoded = table.categories().isEmpty()
                ? ""
                : table.categories().stream()
                        .map("%1$s::%1$s_enum AS %1$s"::formatted)
                        .collect(Collectors.joining(", ", "REPLACE (", ")"));
        return "CREATE TABLE %s AS SELECT * %s FROM (SELECT %s %s)".formatted(table.name(), encoded, kept, from(table));
    }

    private static String from(TableFile table) {
        return Storage.from(table.file());
    }

    /// A statement closes its last result when it runs the next.
    @Override
    public void release(Query query) throws SQLException {
        statement.execute("SET preserve_insertion_order = " + query.check().isOrdered());
    }

    @Override
    public void run(Worker.Action action, Query query) throws SQLException {
        statement.execute(output == null ? query.sql() : Storage.of(output).copy(query.sql(), output));
    }

    /// Runs the query anew.
    @Override
    public List<List<Object>> show(Query query) throws SQLException {
        release(query);
        if (query.check() == Query.Check.EXCERPT) {
            return Excerpt.of(this, query.sql());
        }
        if (query.check() == Query.Check.SAMPLE) {
            return Sample.of(statement, query.sql());
        }
        if (!query.check().isDigest()) {
            return fetch(query.sql());
        }
        List<String> types = fetch("DESCRIBE " + query.sql()).stream()
                .map(column -> column.get(1).toString())
                .toList();
        return fetch(Digest.sql(query.sql(), types, query.check().isOrdered()));
    }

    public List<List<Object>> fetch(String sql) throws SQLException {
        List<List<Object>> rows = new ArrayList<>();
        try (ResultSet result = statement.executeQuery(sql)) {
            int width = result.getMetaData().getColumnCount();
            while (result.next()) {
                rows.add(new ArrayList<>());
                for (int column = 1; column <= width; column++) {
                    rows.getLast().add(Worker.cell(result.getObject(column)));
                }
            }
        }
        return rows;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
