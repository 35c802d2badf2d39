package io.broadhead.property;

import static io.broadhead.expr.Exprs.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.DataFrame;
import io.broadhead.LazyFrame;
import io.broadhead.ParquetMetadata;
import io.broadhead.ParquetOptions;
import io.broadhead.Profile;
import io.broadhead.QueryOptions;
import io.broadhead.Series;
import io.broadhead.expr.CalendarInterval;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.FileException;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.TimeUnit;
import io.broadhead.property.run.DuckDb;
import io.broadhead.property.run.Pyarrow;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// What a scan leaves unread, and that its result is the same for it. pyarrow writes the page indexes, and DuckDB the
/// Bloom filters.
class ParquetSkippingTest {
    private static final int ROWS = 6000;
    private static final ParquetOptions NO_SKIPPING =
            ParquetOptions.defaults().withStatistics(false).withPageIndex(false).withBloomFilters(false);

    @TempDir
    Path folder;

    private static Series series(String name, DataType type, IntFunction<Object> value) {
        return Series.of(name, type, IntStream.range(0, ROWS).mapToObj(value).toArray());
    }

    private static DataFrame trips() {
        DataType point = DataType.struct(Schema.of(List.of("x", "y"), List.of(DataType.INT32, DataType.INT32)));
        return DataFrame.of(
                series("at", point, i -> i % 50 == 7 ? null : Map.of("x", -i, "y", i)),
                series("stops", DataType.list(point), i -> Collections.nCopies(i % 3, Map.of("x", i, "y", 1))),
                series("id", DataType.INT64, i -> i),
                series("fare", DataType.FLOAT64, i -> i == 4321 ? Double.NaN : 4.0),
                series("note", DataType.STRING, i -> i / 100 == 31 ? null : "n" + i));
    }

    /// Three row groups of twenty pages.
    private Path indexed() throws IOException {
        Path file = folder.resolve("trips.parquet");
        Pyarrow.writeParquet(
                trips(), "{\"row_group_size\": 2000, \"max_rows_per_page\": 100, \"write_page_index\": true}", file);
        return file;
    }

    /// Runs a query on the file, checks it against the same rows in memory, and gives what the scan says of itself.
    private static String scan(Path file, ParquetOptions options, DataFrame rows, UnaryOperator<LazyFrame> query) {
        Profile profile = query.apply(LazyFrame.scanParquet(file, options)).profile();
        assertThat(profile.result()).isEqualTo(query.apply(rows.lazy()).collect());
        return profile.operators().getFirst().description();
    }

    private static String filter(Path file, DataFrame rows, Expr condition) {
        assertThat(scan(file, NO_SKIPPING, rows, all -> all.filter(condition)))
                .contains("skipped 0 of")
                .doesNotContain("page index");
        return scan(file, ParquetOptions.defaults(), rows, all -> all.filter(condition));
    }

    @Test
    void thePageIndexLeavesOnlyThePagesThatCouldPass() throws IOException {
        Path file = indexed();
        DataFrame trips = trips();

        assertThat(filter(file, trips, col("id").ge(3150).and(col("id").lt(3250))))
                .contains("skipped 2 of 3 row groups: 2 by statistics; skipped 1800 rows by the page index");
        assertThat(filter(file, trips, col("at").struct().field("y").eq(5998)))
                .contains("2 by statistics; skipped 1900 rows");
        assertThat(filter(file, trips, col("note").isNull())).contains("skipped 1900 rows");
        assertThat(filter(file, trips, col("id").eq(5).or(col("note").eq("n1905"))))
                .contains("rows by the page index");
        assertThat(filter(file, trips, col("fare").ne(4))).contains("skipped 0 of 3");
        assertThat(scan(
                        file,
                        ParquetOptions.defaults().withStatistics(false),
                        trips,
                        all -> all.filter(col("id").eq(1))))
                .contains("2 by the page index");
    }

    @Test
    void otherColumnsAreDecodedOnlyWhereRowsSurvive() throws IOException {
        assertThat(scan(
                        indexed(),
                        NO_SKIPPING,
                        trips(),
                        all -> all.filter(col("id").mod(3000).eq(150)).select("note")))
                .contains("decoded 62 pages");
    }

    @Test
    void onlyTheLeavesThatAreUsedAreDecoded() throws IOException {
        Path file = indexed();
        DataFrame trips = trips();
        Expr y = col("at").struct().field("y");

        assertThat(scan(file, NO_SKIPPING, trips, all -> all.select("at"))).contains("decoded 120 pages");
        assertThat(scan(file, NO_SKIPPING, trips, all -> all.sort("id").select(y)))
                .contains("decoded 120 pages");
        assertThat(scan(file, NO_SKIPPING, trips, all -> all.select(y.sum()))).contains("decoded 60 pages");
        assertThat(scan(file, NO_SKIPPING, trips, all -> all.select(y, col("at").isNull())))
                .contains("decoded 120 pages");
        assertThat(scan(
                        file,
                        NO_SKIPPING,
                        trips,
                        all -> all.explode("stops").select(col("stops").struct().field("x"))))
                .contains("decoded 60 pages");
        assertThat(scan(file, NO_SKIPPING, trips, all -> all.select(len()))).contains("decoded 0 pages; read 0 of");
    }

    @Test
    void countsOfValuesAndNullsComeFromTheFooter() throws IOException {
        Path file = indexed();
        DataFrame trips = trips();
        ParquetOptions usual = ParquetOptions.defaults();
        Expr notes = col("note").count();
        UnaryOperator<LazyFrame> counts = all -> all.select(
                notes, col("note").nullCount().alias("nulls"), col("fare").count(), len());

        assertThat(scan(file, usual, trips, counts)).contains("from metadata alone");
        assertThat(scan(
                        file,
                        usual.withRowGroups(0, 2),
                        trips.filter(col("id").lt(2000).or(col("id").ge(4000))),
                        counts))
                .contains("from metadata alone");
        assertThat(scan(file, NO_SKIPPING, trips, counts)).contains("decoded 120 pages");
        for (UnaryOperator<LazyFrame> other : List.<UnaryOperator<LazyFrame>>of(
                all -> all.select(col("at").nullCount()),
                all -> all.select(col("stops").count()),
                all -> all.select(notes, col("id").sum()),
                all -> all.select(col("note").filter(col("id").gt(3120)).count()),
                all -> all.filter(col("id").gt(3120)).select(notes),
                all -> all.groupBy("fare").agg(notes))) {
            assertThat(scan(file, usual, trips, other)).contains("decoded");
        }
    }

    @Test
    void countsAreThoseOfTheFileAsItIsWhenTheQueryRuns() throws IOException {
        Path file = indexed();
        LazyFrame nulls = LazyFrame.scan(file).select(col("note").nullCount());

        trips().head(3130).write(file);
        assertThat(nulls.collect().column("note").get(0)).isEqualTo(30L);
        Pyarrow.writeParquet(trips().head(3140), "{\"write_statistics\": false}", file);
        assertThat(nulls.collect().column("note").get(0)).isEqualTo(40L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "n::INTEGER",
                "n",
                "n::UBIGINT",
                "n::DOUBLE",
                "n::FLOAT",
                "n::VARCHAR",
                "n::VARCHAR::BLOB",
                "n::DECIMAL(12, 2)",
                "DATE '2000-01-01' + n::INTEGER",
                "make_timestamp(n)"
            })
    void aBloomFilterRulesOutRowGroupsThatTheBoundsCannot(String value) {
        Path file = folder.resolve("bloom.parquet");
        // Each of three row groups has every third number.
        DuckDb.write(
                "SELECT %s AS x FROM (SELECT range %% 20 * 3 + range // 2048 AS n FROM range(3 * 2048))"
                        .formatted(value),
                "ROW_GROUP_SIZE 2048",
                file);
        DataFrame rows = DataFrame.read(file);

        for (int row : new int[] {10, 2048 + 5, 4096 + 13}) {
            Scalar present =
                    Scalar.of(rows.schema().dtype("x"), rows.column("x").get(row));
            assertThat(filter(file, rows, col("x").eq(present)))
                    .contains("skipped 2 of 3 row groups", "by Bloom filters");
        }
    }

    @Test
    void duckDbsOwnTypesAreRead() {
        DataFrame frame = DuckDb.frame(
                "SELECT INTERVAL '14 months 3 days 20 hours' AS span, 'b'::ENUM('a', 'b') AS kind, TIME '12:30:01' AS noon,"
                        + " MAP {'k': [1, NULL]} AS tags",
                Map.of());

        assertThat(frame.columns().stream().map(column -> column.get(0)))
                .containsExactly(
                        new CalendarInterval(14, 3, Duration.ofHours(20).toNanos()),
                        "b",
                        LocalTime.of(12, 30, 1),
                        Map.of("k", Arrays.asList(1, null)));
    }

    @Test
    void anAggregateNeedsFarLessMemoryThanItsColumn() throws IOException {
        Path file = folder.resolve("long.parquet");
        Pyarrow.writeParquet(
                DataFrame.of(Series.ofLong("x", LongStream.range(0, 2_000_000).toArray())),
                "{\"use_dictionary\": false}",
                file);
        QueryOptions tight = QueryOptions.defaults().withThreads(2).withMemoryLimit(4 << 20);

        assertThat(LazyFrame.scan(file)
                        .select(col("x").sum())
                        .collect(tight)
                        .column("x")
                        .get(0))
                .isEqualTo(1_999_999_000_000L);
        assertThatThrownBy(() -> LazyFrame.scan(file).collect(tight)).isInstanceOf(LimitException.class);
    }

    @Test
    void theMemoryOfAnAggregateDoesNotGrowWithTheFile() {
        long limit = leastLimit(groups(2));

        assertThat(fitsIn(groups(64), limit * 5 / 4)).isTrue();
    }

    /// Row groups that each have plain strings, numbers with nulls, lists and a dictionary of their own.
    private Path groups(int count) {
        Path file = folder.resolve(count + ".parquet");
        DuckDb.write(
                "SELECT range % 7 AS key, md5(range::VARCHAR) AS text, 'w' || range // 16 AS word,"
                        + " nullif(range % 1000, 0) AS number, [range, 1] AS pair FROM range(4096 * " + count + ")",
                "ROW_GROUP_SIZE 4096",
                file);
        return file;
    }

    private static long leastLimit(Path file) {
        long limit = 64 << 10;
        while (!fitsIn(file, limit)) {
            limit += limit / 4;
        }
        return limit;
    }

    private static boolean fitsIn(Path file, long limit) {
        try {
            return LazyFrame.scan(file)
                            .filter(col("word").ne("w1"))
                            .groupBy("key")
                            .agg(
                                    col("text").max(),
                                    col("number").sum(),
                                    col("pair").list().len().sum())
                            .collect(QueryOptions.defaults().withThreads(1).withMemoryLimit(limit))
                            .height()
                    == 7;
        } catch (LimitException _) {
            return false;
        }
    }

    @Test
    void rowGroupsMayBeChosen() throws IOException {
        Path file = indexed();

        assertThat(LazyFrame.scanParquet(file, NO_SKIPPING.withRowGroups(2, 1)).collect())
                .isEqualTo(trips().tail(4000));
        assertThatThrownBy(() -> LazyFrame.scanParquet(file, NO_SKIPPING.withRowGroups(3)))
                .isInstanceOf(FileException.class)
                .hasMessageContaining("it has 3 row groups");
    }

    @Test
    void int96IsReadAsNanosecondsOnlyWhereTheyCanCountIt() throws IOException {
        Path file = folder.resolve("legacy.parquet");
        String legacy = "{\"use_deprecated_int96_timestamps\": true}";
        ParquetOptions nanos = ParquetOptions.defaults().withInt96Unit(TimeUnit.NANOSECOND);
        DataFrame fine = DataFrame.of(Series.of(
                "t",
                DataType.timestamp(TimeUnit.NANOSECOND),
                LocalDateTime.parse("1677-09-21T00:12:44.000000001"),
                LocalDateTime.parse("2262-04-11T23:47:16.854775807")));

        Pyarrow.writeParquet(fine, legacy, file);
        assertThat(LazyFrame.scanParquet(file, nanos).collect()).isEqualTo(fine);
        Pyarrow.writeParquet(
                DataFrame.of(
                        Series.of("t", DataType.timestamp(TimeUnit.MICROSECOND), LocalDateTime.of(2300, 1, 1, 0, 0))),
                legacy,
                file);
        assertThatThrownBy(() -> LazyFrame.scanParquet(file, nanos).collect())
                .isInstanceOf(FileException.class)
                .hasMessageContaining("read it as microseconds");
    }

    @Test
    void theMetadataSaysWhatTheWriterWasAskedFor() {
        Path file = folder.resolve("described.parquet");
        DuckDb.write(
                "SELECT nullif(range % 4, 0) AS x, {'y': range} AS s FROM range(4096)",
                "ROW_GROUP_SIZE 2048, COMPRESSION zstd, FIELD_IDS {x: 7, s: {__duckdb_field_id: 8, y: 9}}, KV_METADATA {owner: 'ops'}",
                file);
        ParquetMetadata metadata = ParquetMetadata.read(file);

        assertThat(metadata.rows()).isEqualTo(4096);
        assertThat(metadata.createdBy().orElseThrow()).startsWith("DuckDB");
        assertThat(metadata.keyValues()).isEqualTo(Map.of("owner", "ops"));
        assertThat(metadata.keyValues("x")).isEqualTo(Map.of("PARQUET:field_id", "7"));
        assertThat(metadata.nullCount("x")).hasValue(1024);
        assertThat(metadata.nullCount("s")).isEmpty();
        assertThat(metadata.fields().column("field_id").toList()).containsExactly(7, 8, 9);
        assertThat(metadata.rowGroups().column("rows").toList()).containsExactly(2048L, 2048L);
        assertThat(metadata.chunks()
                        .tail(1)
                        .select("row_group", "path", "codec", "encodings", "nulls", "min", "max")
                        .columns())
                .map(column -> column.get(0))
                .containsExactly(1, "s.y", "ZSTD", List.of("PLAIN"), 0L, "2048", "4095");
    }
}
