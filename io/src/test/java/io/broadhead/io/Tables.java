package io.broadhead.io;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.TableBuilder;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.source.Cursor;
import io.broadhead.engine.source.Scan;
import io.broadhead.engine.source.Source;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.scalar.Words;
import io.broadhead.expr.typed.Term;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Makes tables, and reads sources as the engine does.
public final class Tables {
    private static final List<String> WORDS = List.of("", "a", "twelve bytes", "thirteen byte", "naïve", "日本語", "🏹");

    public static final List<DataType> TYPES = List.of(
            DataType.BOOLEAN,
            DataType.INT8,
            DataType.INT16,
            DataType.INT32,
            DataType.INT64,
            DataType.UINT8,
            DataType.UINT16,
            DataType.UINT32,
            DataType.UINT64,
            DataType.FLOAT32,
            DataType.FLOAT64,
            DataType.STRING,
            DataType.dictionary(DataType.STRING),
            DataType.DATE,
            DataType.timestamp(TimeUnit.MILLISECOND),
            DataType.timestamp(TimeUnit.MICROSECOND, "Europe/Berlin"),
            DataType.timestamp(TimeUnit.NANOSECOND, "UTC"),
            DataType.decimal(9, 2),
            DataType.decimal(18, 0),
            DataType.decimal(38, 10));

    private Tables() {}

    /// A table of one column named `x`.
    public static Table of(DataType type, Object... values) {
        return of(Column.ofBoxed(type, values.length, row -> values[(int) row]));
    }

    public static Table of(Column column) {
        return new Table(Schema.of(List.of("x"), List.of(column.type())), List.of(column), column.length());
    }

    /// Each type twice: with distinct values and no nulls, and with few values, nulls and runs.
    public static Table random(List<DataType> types, int rows) {
        Table table = new Table(Schema.of(List.of(), List.of()), List.of(), rows);
        for (DataType type : types) {
            table = table.plus("many " + type, Column.ofBoxed(type, rows, row -> value(type, row)));
            table = table.plus("few " + type, Column.ofBoxed(type, rows, row -> {
                long pick = new SplittableRandom(row % 1000 < 500 ? row : row / 100).nextInt(12);
                return pick < 3 ? null : value(type, pick);
            }));
        }
        return table;
    }

    private static Object value(DataType type, long seed) {
        long bits = new SplittableRandom(seed).nextLong();
        return switch (type.decoded()) {
            case DataType.Text _ -> WORDS.get(Math.floorMod(bits, WORDS.size())) + (seed < 6 ? "" : seed);
            case DataType.Bool _ -> bits < 0;
            case DataType.Floating _ -> seed % 100 == 3 ? Double.NaN : seed % 100 == 4 ? -0.0 : bits / 1e9;
            case DataType.Decimal(int precision, int scale) ->
                new BigDecimal(BigInteger.valueOf(bits).pow(3).remainder(BigInteger.TEN.pow(precision)), scale);
            case DataType.Days _ -> LocalDate.ofEpochDay(bits >> 46);
            case DataType.Timestamp _ -> Words.box(type, bits >> 24, 0);
            default -> Words.box(type, bits, 0);
        };
    }

    public static Table read(Path path) {
        return read(DataFiles.scan(path));
    }

    public static Table read(Source source) {
        return read(source, source.schema(), List.of());
    }

    /// The rows of every morsel that the hints leave.
    public static Table read(Source source, Schema columns, List<Term> hints) {
        try (MemoryBudget memory = MemoryBudget.byDefault();
                Scan scan = source.open(columns, hints, memory)) {
            TableBuilder table = new TableBuilder(columns, memory, 0);
            Cursor cursor = new Cursor(scan, columns.size());
            Batch batch = new Batch(columns.size(), cursor, cursor::sourceRow);
            for (int morsel = 0; morsel < scan.morsels().size() && cursor.seek(morsel) != null; morsel++) {
                while (cursor.next(batch)) {
                    table.append(batch::column, batch.size());
                }
            }
            return table.finish();
        }
    }

    /// Reads one column after another, in chunks wherever the source offers them, as a query for all rows does.
    public static Table readByColumn(Source source) {
        Schema schema = source.schema();
        try (MemoryBudget memory = MemoryBudget.byDefault();
                Scan scan = source.open(schema, List.of(), memory)) {
            Scan.Reader reader = scan.newReader();
            List<Column> columns = IntStream.range(0, schema.size())
                    .mapToObj(column ->
                            readColumn(scan, reader, column, schema.dtypes().get(column), memory))
                    .toList();
            return new Table(
                    schema,
                    columns,
                    scan.morsels().stream().mapToLong(Scan.Morsel::rows).sum());
        }
    }

    private static Column readColumn(Scan scan, Scan.Reader reader, int column, DataType type, MemoryBudget memory) {
        ColumnBuilder builder = new ColumnBuilder(type, memory, 0);
        for (int morsel = 0; morsel < scan.morsels().size(); morsel++) {
            reader.seek(morsel, column, column + 1);
            for (int size = 1; size > 0; ) {
                if (reader.nextChunk(memory) instanceof Chunk chunk) {
                    builder.append(chunk);
                } else {
                    size = reader.next();
                    builder.append(reader.load(column, null, size), size);
                }
            }
        }
        return builder.finish();
    }

    public static List<Object> values(Column column) {
        List<Object> values = new ArrayList<>();
        column.forEachBatch((vec, count) -> IntStream.range(0, count).forEach(row -> values.add(vec.get(row))));
        return values;
    }

    public static List<List<Object>> values(Table table) {
        return table.columns().stream().map(Tables::values).toList();
    }

    public static void assertSame(Table actual, Table expected) {
        assertThat(actual.schema()).isEqualTo(expected.schema());
        assertThat(actual.rows()).isEqualTo(expected.rows());
        for (String name : expected.schema().names()) {
            assertThat(values(actual.column(name))).as(name).isEqualTo(values(expected.column(name)));
        }
    }

    /// Takes morsels out of order, passes over batches, and loads ever fewer rows of a batch, as filters do. It
    /// also takes whole columns, where the source prefers that.
    public static void assertSelectionsMatch(Source source, Table expected) {
        List<List<Object>> columns = values(expected);
        Random random = new Random(1);
        try (MemoryBudget memory = MemoryBudget.byDefault();
                Scan scan = source.open(source.schema(), List.of(), memory)) {
            if (scan.bandWidth() == 1) {
                assertThat(values(readByColumn(source))).isEqualTo(columns);
            }
            Scan.Reader reader = scan.newReader();
            List<Integer> order = IntStream.range(0, 2 * scan.morsels().size())
                    .mapToObj(i -> i / 2)
                    .collect(Collectors.toCollection(ArrayList::new));
            Collections.shuffle(order, random);
            for (int morsel : order) {
                reader.seek(morsel);
                int first = (int) scan.morsels().get(morsel).firstRow();
                for (int size = reader.next(); size > 0; size = reader.next()) {
                    int[] rows = IntStream.range(0, size).toArray();
                    for (double share : new double[] {0.97, 0.6, 0.3, 0.02}) {
                        rows = Arrays.stream(rows)
                                .filter(_ -> random.nextDouble() < share)
                                .toArray();
                        for (int column = 0; column < columns.size(); column++) {
                            if (random.nextBoolean()) {
                                assertRows(
                                        reader.load(column, rows, rows.length),
                                        rows,
                                        columns.get(column).subList(first, first + size),
                                        source);
                            }
                        }
                    }
                    first += size;
                }
            }
        }
    }

    private static void assertRows(Vec vec, int[] rows, List<Object> expected, Source source) {
        for (int i = 0; i < rows.length; i++) {
            long slot = vec.layout() == Layout.STRUCT ? 0 : vec.codebook() == null ? vec.word(i) : vec.ints()[i];
            if (!Objects.equals(vec.get(i), expected.get(rows[i])) || (vec.isNull(i) && slot != 0)) {
                throw new AssertionError(source.describe() + ": a " + vec.type() + " is " + vec.get(i) + " in the slot "
                        + slot + ", not " + expected.get(rows[i]));
            }
        }
    }
}
