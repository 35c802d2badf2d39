package io.broadhead.benchmarks.data;

import static io.broadhead.expr.Exprs.col;
import static java.util.Objects.requireNonNull;

import io.broadhead.DataFrame;
import io.broadhead.Device;
import io.broadhead.QueryOptions;
import io.broadhead.Series;
import io.broadhead.benchmarks.queries.Tables;
import io.broadhead.expr.DataType;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// TPC-H's eight tables in memory, straight from their generator.
public final class TpchFrames {
    /// The strings of few values that queries group by or test for equality.
    static final Set<String> CATEGORIES = Set.of(
            "l_returnflag",
            "l_linestatus",
            "l_shipinstruct",
            "l_shipmode",
            "o_orderstatus",
            "o_orderpriority",
            "c_mktsegment",
            "p_brand",
            "p_container");

    /// A part's rows are boxed all at once.
    private static final int PARTS_PER_SCALE = 50;

    private TpchFrames() {}

    public static Tables generate(double scale, Money money) {
        Map<String, DataFrame> frames = new HashMap<>();
        TpchTable.getTables().forEach(table -> frames.put(table.getTableName(), frame(table, scale, money)));
        return name -> requireNonNull(frames.get(name), name).lazy().named(name);
    }

    private static DataFrame frame(TpchTable<?> table, double scale, Money money) {
        int parts = (int) Math.ceil(scale * PARTS_PER_SCALE);
        DataFrame rows = DataFrame.concat(IntStream.rangeClosed(1, parts)
                .parallel()
                .mapToObj(part -> part(table, scale, money, part, parts))
                .toList());
        return rows.lazy()
                .select(rows.schema().names().stream()
                        .map(name -> CATEGORIES.contains(name)
                                ? col(name).cast(DataType.dictionary(DataType.STRING))
                                : col(name))
                        .toList())
                .collect(QueryOptions.defaults().withDevice(Device.CPU));
    }

    private static <E extends TpchEntity> DataFrame part(
            TpchTable<E> table, double scale, Money money, int part, int parts) {
        List<E> rows = new ArrayList<>();
        table.createGenerator(scale, part, parts).forEach(rows::add);
        return DataFrame.of(table.getColumns().stream()
                .map(column -> series(column, rows, money))
                .toList());
    }

    private static <E extends TpchEntity> Series series(TpchColumn<E> column, List<E> rows, Money money) {
        String name = column.getColumnName();
        Stream<E> all = rows.stream();
        return switch (column.getType().getBase()) {
            case IDENTIFIER ->
                Series.ofLong(name, all.mapToLong(column::getIdentifier).toArray());
            case INTEGER -> Series.ofInt(name, all.mapToInt(column::getInteger).toArray());
            case DATE ->
                Series.of(
                        name,
                        DataType.DATE,
                        all.map(row -> LocalDate.ofEpochDay(column.getDate(row)))
                                .toList());
            case VARCHAR ->
                Series.of(name, DataType.STRING, all.map(column::getString).toList());
            case DOUBLE ->
                money == Money.FLOAT64
                        ? Series.ofDouble(
                                name, all.mapToDouble(column::getDouble).toArray())
                        : Series.of(
                                name,
                                DataType.decimal(15, 2),
                                all.map(row -> BigDecimal.valueOf(Math.round(100 * column.getDouble(row)), 2))
                                        .toList());
        };
    }
}
