package io.broadhead.benchmarks.data;

import static java.util.stream.Collectors.joining;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchColumnType;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/// TPC-H's eight tables, with all their columns.
public final class TpchFiles {
    private TpchFiles() {}

    public static List<TableFile> all(Folder root, double scale, Money money) throws IOException {
        List<TableFile> tables = new ArrayList<>();
        for (TpchTable<?> table : TpchTable.getTables()) {
            tables.add(one(root, table.getTableName(), scale, money));
        }
        return tables;
    }

    public static TableFile one(Folder root, String name, double scale, Money money) throws IOException {
        TpchTable<?> table = TpchTable.getTable(name);
        List<String> categories = table.getColumns().stream()
                .map(TpchColumn::getColumnName)
                .filter(TpchFrames.CATEGORIES::contains)
                .toList();
        TableFile floats = root.resolve("tpch-" + scale + "-float64")
                .table(name, categories, connection -> generate(table, scale, connection));
        return money == Money.FLOAT64
                ? floats
                : root.resolve("tpch-" + scale + "-decimal").table(name, categories, _ -> withDecimals(table, floats));
    }

    private static String withDecimals(TpchTable<?> table, TableFile floats) {
        return table.getColumns().stream()
                .map(column -> (column.getType().getBase() == TpchColumnType.Base.DOUBLE
                                ? "%1$s::DECIMAL(15, 2) AS %1$s"
                                : "%s")
                        .formatted(column.getColumnName()))
                .collect(joining(", ", "SELECT ", " FROM " + Folder.quote(floats.file())));
    }

    private static <E extends TpchEntity> String generate(TpchTable<E> table, double scale, Connection connection)
            throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(table.getColumns().stream()
                    .map(column -> column.getColumnName() + " "
                            + sqlType(column.getType().getBase()))
                    .collect(joining(", ", "CREATE TABLE generated (", ")")));
        }
        try (DuckDBAppender out = connection.unwrap(DuckDBConnection.class).createAppender("generated")) {
            for (E row : table.createGenerator(scale, 1, 1)) {
                out.beginRow();
                for (TpchColumn<E> column : table.getColumns()) {
                    switch (column.getType().getBase()) {
                        case IDENTIFIER -> out.append(column.getIdentifier(row));
                        case INTEGER -> out.append(column.getInteger(row));
                        case DATE -> out.appendEpochDays(column.getDate(row));
                        case DOUBLE -> out.append(column.getDouble(row));
                        case VARCHAR -> out.append(column.getString(row));
                    }
                }
                out.endRow();
            }
        }
        return "FROM \"generated\"";
    }

    private static String sqlType(TpchColumnType.Base base) {
        return base == TpchColumnType.Base.IDENTIFIER ? "BIGINT" : base.name();
    }
}
