package io.broadhead;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.query.Feed;
import io.broadhead.engine.source.TableSource;
import io.broadhead.expr.ColumnSelector;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.io.DataFiles;
import io.broadhead.io.csv.CsvSource;
import io.broadhead.io.ipc.IpcStreams;
import io.broadhead.io.json.JsonSource;
import io.broadhead.lazy.plan.Plan;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Named columns of one length, in memory. Its verbs are those of [LazyFrame], run at once.
///
/// ```java
/// DataFrame df = DataFrame.of(Series.ofString("city", "Oslo", "Lima"), Series.ofLong("rain", 763, 16));
/// df.filter(col("rain").gt(100)).row(0).getString("city");   // "Oslo"
/// ```
///
/// Two are equal when their names, types and values are, as [Series] defines it.
public final class DataFrame extends FrameOps<DataFrame> {
    private final Table table;

    DataFrame(Table table) {
        this.table = table;
    }

    /// A frame that shares the series' memory. Their names must differ and their lengths agree.
    public static DataFrame of(Series... columns) {
        return of(List.of(columns));
    }

    public static DataFrame of(List<Series> columns) {
        Schema schema = Schema.of(
                columns.stream().map(Series::name).toList(),
                columns.stream().map(Series::dtype).toList());
        return new DataFrame(new Table(
                schema,
                columns.stream().map(Series::column).toList(),
                columns.isEmpty() ? 0 : columns.getFirst().length()));
    }

    /// The rows of each frame in turn, sharing their memory. There must be at least one, and all of one schema.
    public static DataFrame concat(DataFrame first, DataFrame second, DataFrame... rest) {
        return concat(FrameOps.listed(first, second, rest));
    }

    public static DataFrame concat(List<DataFrame> frames) {
        return LazyFrame.concat(lazy(frames)).collect();
    }

    /// See [LazyFrame#concatDiagonal].
    public static DataFrame concatDiagonal(DataFrame first, DataFrame second, DataFrame... rest) {
        return concatDiagonal(FrameOps.listed(first, second, rest));
    }

    public static DataFrame concatDiagonal(List<DataFrame> frames) {
        return LazyFrame.concatDiagonal(lazy(frames)).collect();
    }

    /// See [LazyFrame#concatHorizontal].
    public static DataFrame concatHorizontal(DataFrame first, DataFrame second, DataFrame... rest) {
        return concatHorizontal(FrameOps.listed(first, second, rest));
    }

    public static DataFrame concatHorizontal(List<DataFrame> frames) {
        return LazyFrame.concatHorizontal(lazy(frames)).collect();
    }

    private static List<LazyFrame> lazy(List<DataFrame> frames) {
        return frames.stream().map(frame -> frame.lazy()).toList();
    }

    /// Reads a whole file. [LazyFrame#scan] reads only what a query needs.
    public static DataFrame read(Path file) {
        return LazyFrame.scan(file).collect();
    }

    public static DataFrame read(String file) {
        return LazyFrame.scan(file).collect();
    }

    /// Reads a whole file as CSV, whatever it is called.
    public static DataFrame readCsv(Path file, CsvOptions options) {
        return LazyFrame.scanCsv(file, options).collect();
    }

    public static DataFrame readCsv(Path file) {
        return readCsv(file, CsvOptions.defaults());
    }

    /// The string names a file. [#parseCsv] takes the text itself.
    public static DataFrame readCsv(String file, CsvOptions options) {
        return LazyFrame.scanCsv(file, options).collect();
    }

    public static DataFrame readCsv(String file) {
        return readCsv(file, CsvOptions.defaults());
    }

    /// Reads CSV up to the end of a stream, and leaves `in` open.
    public static DataFrame readCsv(InputStream in, CsvOptions options) {
        return LazyFrame.scanCsv(in, options).collect();
    }

    public static DataFrame readCsv(InputStream in) {
        return readCsv(in, CsvOptions.defaults());
    }

    public static DataFrame readCsv(byte[] bytes, CsvOptions options) {
        return LazyFrame.of(CsvSource.of(bytes, options.settings())).collect();
    }

    public static DataFrame readCsv(byte[] bytes) {
        return readCsv(bytes, CsvOptions.defaults());
    }

    /// Reads the CSV in a string.
    public static DataFrame parseCsv(String text, CsvOptions options) {
        return LazyFrame.of(CsvSource.ofText(text, options.settings())).collect();
    }

    public static DataFrame parseCsv(String text) {
        return parseCsv(text, CsvOptions.defaults());
    }

    /// Reads a whole file as NDJSON or as an array of objects, whatever it is called.
    public static DataFrame readJson(Path file, JsonOptions options) {
        return LazyFrame.scanNdjson(file, options).collect();
    }

    public static DataFrame readJson(Path file) {
        return readJson(file, JsonOptions.defaults());
    }

    /// The string names a file. [#parseJson] takes the text itself.
    public static DataFrame readJson(String file, JsonOptions options) {
        return LazyFrame.scanNdjson(file, options).collect();
    }

    public static DataFrame readJson(String file) {
        return readJson(file, JsonOptions.defaults());
    }

    /// Reads JSON up to the end of a stream, and leaves `in` open.
    public static DataFrame readJson(InputStream in, JsonOptions options) {
        return LazyFrame.of(JsonSource.of(in, options.settings())).collect();
    }

    public static DataFrame readJson(InputStream in) {
        return readJson(in, JsonOptions.defaults());
    }

    public static DataFrame readJson(byte[] bytes, JsonOptions options) {
        return LazyFrame.of(JsonSource.of(bytes, options.settings())).collect();
    }

    public static DataFrame readJson(byte[] bytes) {
        return readJson(bytes, JsonOptions.defaults());
    }

    /// Reads the NDJSON or the array of objects in a string.
    public static DataFrame parseJson(String text, JsonOptions options) {
        return LazyFrame.of(JsonSource.ofText(text, options.settings())).collect();
    }

    public static DataFrame parseJson(String text) {
        return parseJson(text, JsonOptions.defaults());
    }

    /// Reads one Arrow IPC stream up to its end marker, and leaves `in` open.
    public static DataFrame readIpcStream(InputStream in) {
        return new DataFrame(IpcStreams.read(in));
    }

    /// Writes the format that the name's ending says. An existing file is replaced only once the new one is
    /// whole.
    public void write(Path file) {
        DataFiles.write(table, file);
    }

    public void write(String file) {
        write(LazyFrame.path(file));
    }

    /// Writes a file in the format of the options, whatever its name, or a folder of [partitions][PartitionOptions].
    public void write(Path path, OutputOptions options) {
        options.write(Feed.of(table), path);
    }

    public void write(String path, OutputOptions options) {
        write(LazyFrame.path(path), options);
    }

    /// Writes Parquet, whatever the file is called.
    public void writeParquet(Path file, ParquetWriteOptions options) {
        DataFiles.write(table, file, options.format());
    }

    public void writeParquet(String file, ParquetWriteOptions options) {
        writeParquet(LazyFrame.path(file), options);
    }

    public void writeParquet(Path file) {
        writeParquet(file, ParquetWriteOptions.defaults());
    }

    public void writeParquet(String file) {
        writeParquet(LazyFrame.path(file));
    }

    /// Writes Parquet, and leaves `out` open.
    public void writeParquet(OutputStream out, ParquetWriteOptions options) {
        DataFiles.write(table, out, options.format());
    }

    public void writeParquet(OutputStream out) {
        writeParquet(out, ParquetWriteOptions.defaults());
    }

    /// Writes CSV, whatever the file is called, and compresses it if the name ends with `.gz` or `.zst`.
    public void writeCsv(Path file, CsvOptions options) {
        DataFiles.write(table, file, options.format());
    }

    public void writeCsv(String file, CsvOptions options) {
        writeCsv(LazyFrame.path(file), options);
    }

    public void writeCsv(Path file) {
        writeCsv(file, CsvOptions.defaults());
    }

    public void writeCsv(String file) {
        writeCsv(LazyFrame.path(file));
    }

    /// Writes CSV, and leaves `out` open.
    public void writeCsv(OutputStream out, CsvOptions options) {
        DataFiles.write(table, out, options.format());
    }

    public void writeCsv(OutputStream out) {
        writeCsv(out, CsvOptions.defaults());
    }

    /// Writes an object on each line, whatever the file is called, compressed if the name ends with `.gz` or `.zst`.
    public void writeNdjson(Path file) {
        DataFiles.write(table, file, JsonOptions.defaults().withArray(false).format());
    }

    public void writeNdjson(String file) {
        writeNdjson(LazyFrame.path(file));
    }

    /// Leaves `out` open.
    public void writeNdjson(OutputStream out) {
        writeNdjson(out, JsonOptions.defaults());
    }

    public void writeNdjson(OutputStream out, JsonOptions options) {
        DataFiles.write(table, out, options.withArray(false).format());
    }

    /// Writes one array of objects, whatever the file is called, compressed if the name ends with `.gz` or `.zst`.
    public void writeJson(Path file) {
        DataFiles.write(table, file, JsonOptions.defaults().withArray(true).format());
    }

    public void writeJson(String file) {
        writeJson(LazyFrame.path(file));
    }

    /// Leaves `out` open.
    public void writeJson(OutputStream out) {
        writeJson(out, JsonOptions.defaults());
    }

    public void writeJson(OutputStream out, JsonOptions options) {
        DataFiles.write(table, out, options.withArray(true).format());
    }

    /// Writes one Arrow IPC stream, and leaves `out` open.
    public void writeIpcStream(OutputStream out) {
        IpcStreams.write(table, out);
    }

    public void writeIpcStream(OutputStream out, IpcOptions options) {
        DataFiles.write(table, out, options.withStream(true).format());
    }

    @Override
    public LazyFrame lazy() {
        return LazyFrame.of(new TableSource(table));
    }

    @Override
    DataFrame then(UnaryOperator<Plan> node) {
        return lazy().then(node).collect();
    }

    @Override
    DataFrame then(FrameOps<?> other, BinaryOperator<Plan> node) {
        return lazy().then(other, node).collect();
    }

    /// As [#query(String)], with options.
    public DataFrame query(String text, QueryOptions options) {
        return lazy().query(text).collect(options);
    }

    @Override
    public Schema schema() {
        return table.schema();
    }

    public long height() {
        return table.rows();
    }

    public int width() {
        return table.columns().size();
    }

    public Series column(String name) {
        return new Series(name, table.column(name));
    }

    public List<Series> columns() {
        return schema().names().stream().map(this::column).toList();
    }

    /// As on a lazy frame, but with no `onColumns` it gives a column to each value that there is.
    @Override
    public DataFrame pivot(Pivot pivot) {
        return super.pivot(pivot.labelledBy(this));
    }

    /// A column for each row, named `column_0` and so on, in the type in which the columns meet.
    public DataFrame transpose() {
        return of(Transposition.of(this, Transposition.numbered(height())));
    }

    /// As [#transpose()], after a first column that holds the old columns' names.
    public DataFrame transpose(String headerName) {
        return Transposition.withHeader(this, headerName, Transposition.numbered(height()));
    }

    /// As [#transpose(String)], with the new columns named by the values of one column, which is itself left out.
    public DataFrame transpose(String headerName, String columnNames) {
        return Transposition.withHeader(drop(columnNames), headerName, Transposition.namesIn(column(columnNames)));
    }

    /// A frame for each distinct key, in order of first appearance. Each has all columns, and its rows in their order.
    public List<DataFrame> partitionBy(String first, String... rest) {
        return Partitioning.of(this, columns(first, rest));
    }

    public List<DataFrame> partitionBy(Expr... keys) {
        return Partitioning.of(this, List.of(keys));
    }

    /// Replaces each of these columns, or every one if none is named, by a u8 indicator for each of its values. They
    /// come in ascending order, under names such as `colour_red` and `colour_null`.
    public DataFrame toDummies(String... columns) {
        return toDummies(columns.length == 0 ? Exprs.all() : Exprs.byName(columns), "_", false);
    }

    /// With `dropFirst`, the value of the first row gets no indicator.
    public DataFrame toDummies(ColumnSelector columns, String separator, boolean dropFirst) {
        return Dummies.of(this, columns.resolve(schema()), separator, dropFirst);
    }

    /// The row at an index, counted from 0.
    public Row row(long index) {
        return new Row(
                schema(),
                columns().stream()
                        .<@Nullable Object>map(column -> column.get(index))
                        .toList());
    }

    /// Every row, copied to the heap.
    public List<Row> rows() {
        List<List<@Nullable Object>> columns =
                columns().stream().map(Series::toList).toList();
        return IntStream.range(0, Series.arrayLength(height()))
                .mapToObj(row -> new Row(
                        schema(),
                        columns.stream()
                                .<@Nullable Object>map(column -> column.get(row))
                                .toList()))
                .toList();
    }

    /// The one value of a frame with one row and one column.
    public Scalar item() {
        if (height() != 1 || width() != 1) {
            throw new InvalidQueryException(
                    "item() needs 1 row and 1 column, and the frame has " + height() + " and " + width());
        }
        return Scalar.of(
                schema().dtypes().getFirst(), table.columns().getFirst().get(0));
    }

    /// Prints a line for each column, with its type and first values.
    public void glimpse() {
        System.out.println(TextTable.glimpse(table));
    }

    /// Prints the table with up to this many rows.
    public void show(int rows) {
        System.out.println(toString(DisplayOptions.defaults().withRows(rows)));
    }

    public void show() {
        System.out.println(this);
    }

    /// A table with the frame's shape and types, and its first and last rows.
    @Override
    public String toString() {
        return toString(DisplayOptions.defaults());
    }

    public String toString(DisplayOptions options) {
        return "shape: (" + height() + ", " + width() + ")\n" + TextTable.of(table, options);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DataFrame that
                && height() == that.height()
                && columns().equals(that.columns());
    }

    @Override
    public int hashCode() {
        return Objects.hash(height(), columns());
    }
}
