package io.broadhead.benchmarks.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.benchmarks.worker.DuckDbWorker;
import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.TableBuilder;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.io.DataFiles;
import io.trino.tpch.LineItem;
import io.trino.tpch.LineItemGenerator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/// TPC-H's largest table, with all sixteen columns.
public final class Lineitem {
    private static final DataType DECIMAL_MONEY = DataType.decimal(15, 2);

    private interface Setter {
        void set(Vec out, int row, LineItem item);
    }

    private record Attribute(String name, DataType type, Setter setter) {}

    private Lineitem() {}

    /// Takes the scale factor, whether money is decimal, the file to write, and the file for DuckDB's copy of
    /// it.
    public static void main(String[] arguments) throws SQLException, IOException {
        Path ours = Path.of(arguments[2]);
        DataFiles.write(generate(Double.parseDouble(arguments[0]), Boolean.parseBoolean(arguments[1])), ours);
        Path draft = Path.of(arguments[3] + ".draft");
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            statement.execute("COPY (FROM read_parquet(%s)) TO %s (FORMAT parquet)"
                    .formatted(DuckDbWorker.quote(ours), DuckDbWorker.quote(draft)));
        }
        Files.move(draft, Path.of(arguments[3]), StandardCopyOption.REPLACE_EXISTING);
    }

    public static Table generate(double scale, boolean decimal) {
        List<Attribute> attributes = attributes(decimal);
        Schema schema = Schema.of(
                attributes.stream().map(Attribute::name).toList(),
                attributes.stream().map(Attribute::type).toList());
        List<Vec> vectors = schema.dtypes().stream()
                .map(type -> new Vec(type, Batch.MAX_ROWS))
                .toList();
        try (MemoryBudget memory = MemoryBudget.byDefault()) {
            TableBuilder table = new TableBuilder(schema, memory, 0);
            Iterator<LineItem> items = new LineItemGenerator(scale, 1, 1).iterator();
            while (items.hasNext()) {
                vectors.forEach(Vec::clearText);
                int rows = 0;
                for (; rows < Batch.MAX_ROWS && items.hasNext(); rows++) {
                    LineItem item = items.next();
                    for (int i = 0; i < vectors.size(); i++) {
                        attributes.get(i).setter.set(vectors.get(i), rows, item);
                    }
                }
                table.append(vectors::get, rows);
            }
            return table.finish();
        }
    }

    private static List<Attribute> attributes(boolean decimal) {
        return List.of(
                word("l_orderkey", DataType.INT64, LineItem::orderKey),
                word("l_partkey", DataType.INT64, LineItem::partKey),
                word("l_suppkey", DataType.INT64, LineItem::supplierKey),
                word("l_linenumber", DataType.INT32, LineItem::lineNumber),
                money("l_quantity", decimal, item -> 100 * item.quantity()),
                money("l_extendedprice", decimal, LineItem::extendedPriceInCents),
                money("l_discount", decimal, LineItem::discountPercent),
                money("l_tax", decimal, LineItem::taxPercent),
                text("l_returnflag", LineItem::returnFlag),
                text("l_linestatus", LineItem::status),
                word("l_shipdate", DataType.DATE, LineItem::shipDate),
                word("l_commitdate", DataType.DATE, LineItem::commitDate),
                word("l_receiptdate", DataType.DATE, LineItem::receiptDate),
                text("l_shipinstruct", LineItem::shipInstructions),
                text("l_shipmode", LineItem::shipMode),
                text("l_comment", LineItem::comment));
    }

    private static Attribute word(String name, DataType type, ToLongFunction<LineItem> value) {
        return new Attribute(name, type, (out, row, item) -> out.setWords(row, value.applyAsLong(item), 0));
    }

    private static Attribute money(String name, boolean decimal, ToLongFunction<LineItem> hundredths) {
        return decimal
                ? word(name, DECIMAL_MONEY, hundredths)
                : word(name, DataType.FLOAT64, item -> Double.doubleToLongBits(hundredths.applyAsLong(item) / 100.0));
    }

    private static Attribute text(String name, Function<LineItem, String> value) {
        return new Attribute(name, DataType.STRING, (out, row, item) -> {
            byte[] bytes = value.apply(item).getBytes(UTF_8);
            out.setText(row, bytes, 0, bytes.length);
        });
    }
}
