package io.broadhead.gpu;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Table;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.scalar.Words;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// Tables of awkward values, cut into chunks that start at odd offsets and differ from column to column.
public final class Tables {
    private static final List<String> WORDS = List.of(
            "",
            "a",
            "ab",
            "twelve bytes",
            "thirteen byte",
            "42",
            "-7",
            "true",
            "größer als zwölf Bytes",
            "a string that lies outside its view",
            "a string that lies outside its viex");

    private Tables() {}

    /// A column of each type. `quarters` holds floats whose sum is exact in any order, and `key` is from 0 to
    /// 4.
    public static Table mixed(int rows) {
        SplittableRandom random = new SplittableRandom(rows);
        Map<String, Column> columns = new LinkedHashMap<>();
        BiFunction<DataType, Supplier<Object>, Column> make = (type, value) -> chunked(type, rows, random, value);
        Supplier<Long> bits = () -> (Long) Operands.draw(long.class, random);
        for (DataType type : List.of(
                DataType.INT8,
                DataType.INT16,
                DataType.INT32,
                DataType.INT64,
                DataType.UINT8,
                DataType.UINT16,
                DataType.UINT32,
                DataType.UINT64)) {
            columns.put(type.toString(), make.apply(type, () -> Words.box(type, bits.get(), 0)));
        }
        Supplier<Object> word = () -> WORDS.get(random.nextInt(WORDS.size()));
        columns.put("bool", make.apply(DataType.BOOLEAN, random::nextBoolean));
        columns.put("f32", make.apply(DataType.FLOAT32, () -> Operands.draw(float.class, random)));
        columns.put("f64", make.apply(DataType.FLOAT64, () -> Operands.draw(double.class, random)));
        columns.put("quarters", make.apply(DataType.FLOAT64, () -> random.nextInt(-999, 999) / 4.0));
        columns.put("key", make.apply(DataType.INT32, () -> random.nextInt(5)));
        columns.put("date", make.apply(DataType.DATE, () -> LocalDate.ofEpochDay(random.nextInt(-9, 9))));
        DataType timestamp = DataType.timestamp(TimeUnit.MILLISECOND);
        columns.put("time", make.apply(timestamp, () -> Words.box(timestamp, random.nextInt(), 0)));
        columns.put("price", make.apply(DataType.decimal(15, 2), () -> BigDecimal.valueOf(random.nextInt(), 2)));
        columns.put(
                "wide",
                make.apply(
                        DataType.decimal(30, 2),
                        () -> new BigDecimal(Words.join(bits.get(), random.nextInt(-3, 3)), 2)));
        columns.put("str", make.apply(DataType.STRING, word));
        columns.put("codes", make.apply(DataType.dictionary(DataType.STRING), word));
        columns.put("coded_i16", make.apply(DataType.dictionary(DataType.INT16), () -> (short) random.nextInt(-3, 3)));
        columns.put("no_codes", make.apply(DataType.dictionary(DataType.STRING), () -> null));
        columns.put(
                "partly_coded",
                new Column(
                        DataType.STRING,
                        Stream.concat(
                                        columns.get("codes").slice(0, rows / 2).chunks().stream(),
                                        columns.get("str").slice(rows / 2, rows).chunks().stream())
                                .toList()));
        return of(columns, rows);
    }

    /// One chunk of i64s named `x`.
    public static Table longs(int rows, LongUnaryOperator value) {
        return of(Map.of("x", Column.ofBoxed(DataType.INT64, rows, value::applyAsLong)), rows);
    }

    public static Table of(Map<String, Column> columns, int rows) {
        return new Table(
                Schema.of(
                        List.copyOf(columns.keySet()),
                        columns.values().stream().map(Column::type).toList()),
                List.copyOf(columns.values()),
                rows);
    }

    /// The first chunk has nulls, and the second has none.
    private static Column chunked(DataType type, int rows, SplittableRandom random, Supplier<Object> value) {
        int cut = rows * random.nextInt(1, 4) / 3;
        int skipped = random.nextInt(70);
        Column first = Column.ofBoxed(type, skipped + cut, _ -> random.nextInt(5) == 0 ? null : value.get());
        Column second = Column.ofBoxed(type, rows - cut, _ -> value.get());
        return new Column(
                type,
                Stream.concat(first.slice(skipped, cut).chunks().stream(), second.chunks().stream())
                        .toList());
    }

    static List<List<Object>> rows(Table table) {
        List<List<Object>> rows = new ArrayList<>();
        for (long row = 0; row < table.rows(); row++) {
            List<Object> values = new ArrayList<>();
            for (Column column : table.columns()) {
                values.add(column.get(row));
            }
            rows.add(values);
        }
        return rows;
    }
}
