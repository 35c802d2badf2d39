package io.broadhead.property.device;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.len;
import static io.broadhead.property.device.EncodedFiles.assertDecodes;
import static io.broadhead.property.device.EncodedFiles.assertDecodesAll;
import static io.broadhead.property.device.EncodedFiles.throughAStage;
import static io.broadhead.property.device.Loads.series;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.broadhead.DataFrame;
import io.broadhead.LazyFrame;
import io.broadhead.ParquetOptions;
import io.broadhead.ParquetWriteOptions;
import io.broadhead.Series;
import io.broadhead.expr.CalendarInterval;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.TimeUnit;
import io.broadhead.property.generate.Conditions;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.generate.Nesting;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.run.Frames;
import io.broadhead.property.run.Outcome;
import io.broadhead.property.run.Pyarrow;
import io.broadhead.property.run.Sampling;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// The device decodes Parquet's pages to the rows that the CPU does, which other tests hold against pyarrow's.
class ParquetDecodingTest {

    private static final List<DataType> TYPES = List.of(
            DataType.BOOLEAN,
            DataType.INT8,
            DataType.INT16,
            DataType.INT32,
            DataType.INT64,
            DataType.UINT8,
            DataType.UINT16,
            DataType.UINT32,
            DataType.UINT64,
            DataType.FLOAT16,
            DataType.FLOAT32,
            DataType.FLOAT64,
            DataType.DATE,
            DataType.time(TimeUnit.MILLISECOND),
            DataType.time(TimeUnit.NANOSECOND),
            DataType.timestamp(TimeUnit.MICROSECOND, "Asia/Kolkata"),
            DataType.duration(TimeUnit.NANOSECOND),
            DataType.decimal(2, 1),
            DataType.decimal(9, 2),
            DataType.decimal(18, 4),
            DataType.decimal(19, 0),
            DataType.decimal(38, 10),
            DataType.STRING,
            DataType.BINARY,
            DataType.fixedBinary(3),
            DataType.fixedBinary(16),
            DataType.dictionary(DataType.STRING, DataType.INT32));

    @TempDir
    Path folder;

    private Path file() {
        return folder.resolve("rows.parquet");
    }

    private static DataFrame everyType(int rows, Dice dice) {
        Schema schema = Schema.of(
                IntStream.range(0, TYPES.size()).mapToObj(i -> "c" + i).toList(), TYPES);
        return Frames.of(Nesting.rows(schema, rows, false, dice), Conditions.PLAIN);
    }

    @ParameterizedTest
    @EnumSource
    void everyTypeInEachEncodingAndPageVersion(EncodedFiles.Style style) throws IOException {
        Dice dice = new Dice(new Random(style.ordinal()));
        for (int turn = 0; turn < (Sampling.FULL ? 8 : 2); turn++) {
            int rows = dice.between(600, 1200);
            String options = """
                    "data_page_version": "%d.0", "store_decimal_as_integer": %b, "row_group_size": %d,
                    "max_rows_per_page": %d, "write_batch_size": 50, "dictionary_pagesize_limit": %d
                    """.formatted(
                            1 + turn % 2,
                            (turn + turn / 2) % 2 == 0,
                            rows * 2 / 3,
                            dice.between(100, 400),
                            turn % 2 == 0 ? 100_000 : 80);
            assertDecodesAll(EncodedFiles.write(everyType(rows, dice), style, options, file()));
        }
    }

    @Test
    void everyTypeAsWeWriteIt() {
        Dice dice = new Dice(new Random(1));
        for (int turn = 0; turn < (Sampling.FULL ? 12 : 3); turn++) {
            int rows = turn == 0 ? 0 : dice.between(1, 1200);
            Series waits = series(
                    "wait",
                    DataType.INTERVAL,
                    rows,
                    i -> new CalendarInterval(i, i % 7, 4_000_000_000_000_000L - 1_000_000L * i));
            DataFrame.concatHorizontal(everyType(rows, dice), waits.toFrame())
                    .writeParquet(
                            file(),
                            ParquetWriteOptions.defaults()
                                    .withCompression(dice.pick(List.of(ParquetWriteOptions.Compression.values())))
                                    .withDictionaries(turn % 2 == 1)
                                    .withRowGroupRows(1 + rows / dice.between(1, 4))
                                    .withPageRows(1 + rows / dice.between(1, 20)));
            assertDecodesAll(file());
        }
    }

    @Test
    void everyFileOfTheCorpus() throws IOException {
        String corpus = System.getProperty("broadhead.corpus", "");
        assumeTrue(!corpus.isEmpty(), "broadhead.corpus is not set");
        int decodedFiles = 0;
        try (DirectoryStream<Path> files = Files.newDirectoryStream(Path.of(corpus, "parquet"), "*.parquet")) {
            for (Path file : files) {
                LazyFrame scan = LazyFrame.scan(file);
                int flat = (int) scan.schema().dtypes().stream()
                        .filter(type -> !(type.decoded() instanceof DataType.Nested || type.equals(DataType.NULL)))
                        .count();
                assertThatCode(() -> {
                            if (flat == 0) {
                                Parity.agree(throughAStage(scan));
                            } else {
                                var _ = assertDecodes(
                                        throughAStage(scan), flat, scan.schema().size());
                            }
                        })
                        .as("%s", file)
                        .doesNotThrowAnyException();
                decodedFiles += Integer.signum(flat);
            }
        }
        assertThat(decodedFiles).isPositive();
    }

    @Test
    void everyFloat16() throws IOException {
        DataFrame all = series("x", DataType.FLOAT16, 1 << 16, bits -> Float.float16ToFloat((short) bits))
                .toFrame();
        assertDecodesAll(EncodedFiles.write(all, EncodedFiles.Style.PLAIN, "\"version\": \"2.6\"", file()));
    }

    @ParameterizedTest
    @EnumSource
    void legacyTimestampsInEachUnit(TimeUnit unit) throws IOException {
        List<Long> nanos = List.of(Long.MIN_VALUE + 1, -86_400_000_000_001L, -1L, 0L, 1_999_999_999L, Long.MAX_VALUE);
        DataFrame times = Series.of("t", DataType.INT64, nanos)
                .cast(DataType.timestamp(TimeUnit.NANOSECOND))
                .toFrame();
        Pyarrow.writeParquet(times, "{\"use_deprecated_int96_timestamps\": true, \"store_schema\": false}", file());
        var _ = assertDecodes(
                throughAStage(
                        LazyFrame.scanParquet(file(), ParquetOptions.defaults().withInt96Unit(unit))),
                1,
                1);
    }

    /// One page spans many tiles of a scan, and several levels of the tree of prefixes.
    @ParameterizedTest
    @EnumSource(names = {"DELTA", "SPLIT"})
    void longPagesOfDifferences(EncodedFiles.Style style) throws IOException {
        int rows = 9000;
        Random random = new Random(2);
        DataFrame frame = DataFrame.of(
                series("wrapping", DataType.INT64, rows, i -> i % 11 == 0 ? null : random.nextLong()),
                series("narrowing", DataType.INT64, rows, i -> random.nextLong() >> (i / 140)),
                series("steady", DataType.INT32, rows, i -> Integer.MAX_VALUE - 3 * i),
                series("sorted", DataType.STRING, rows, "a long and common é start %05d"::formatted),
                series("growing", DataType.STRING, rows, i -> i % 13 == 0 ? null : "é".repeat(i % 90)),
                series("empty", DataType.STRING, rows, _ -> ""));
        assertDecodesAll(EncodedFiles.write(frame, style, "\"data_page_size\": 10000000", file()));
    }

    private static DataFrame trips(int first, int rows) {
        return DataFrame.of(
                series("id", DataType.INT64, rows, i -> first + i),
                series("city", DataType.STRING, rows, i -> i % 9 == 0 ? null : "a city of number " + (first + i) / 250),
                series("fare", DataType.INT32, rows, i -> i % 5 == 0 ? null : i % 37));
    }

    @Test
    void dictionariesDifferBetweenRowGroupsAndGiveWayToPlainPages() throws IOException {
        DataFrame few = trips(0, 3000).select("city");
        DataFrame many = series("city", DataType.STRING, 400, i -> "a village of number " + i)
                .toFrame();
        String options = "\"row_group_size\": 1000, \"write_batch_size\": 50, \"dictionary_pagesize_limit\": 2000";
        EncodedFiles.write(DataFrame.concat(List.of(few, many)), EncodedFiles.Style.DICTIONARY, options, file());

        assertDecodesAll(file());

        Parity.agree(LazyFrame.scan(file()).groupBy("city").agg(len()));
    }

    @ParameterizedTest
    @EnumSource
    void whatIsSkippedIsLeftOutOfPagesThatEndElsewhere(EncodedFiles.Style style) throws IOException {
        DataFrame frame = trips(0, 6000).withColumns(col("id").mod(700).alias("turn"));
        String options =
                "\"row_group_size\": 2000, \"data_page_size\": 150, \"write_batch_size\": 23, \"write_page_index\": true";
        EncodedFiles.write(frame, style, options, file());
        LazyFrame query =
                LazyFrame.scan(file()).filter(col("id").gt(2100).and(col("turn").lt(150)));

        assertThat(assertDecodes(query, 4, 4))
                .contains("skipped 1 of 3 row groups: 1 by statistics; skipped ", " rows by the page index; decoded ");
        assertThat(assertDecodes(
                        LazyFrame.scan(file())
                                .filter(col("id").gt(9999).and(col("turn").lt(150))),
                        4,
                        4))
                .contains("skipped 3 of 3 row groups", "decoded 0 pages");
    }

    @ParameterizedTest
    @EnumSource
    void morselsMayCutThePagesOfAFileOrOfAFolder(EncodedFiles.Style style) throws IOException {
        DataFrame trips = trips(0, 2000);
        EncodedFiles.write(trips, style, "\"max_rows_per_page\": 300", file());
        for (Path source : List.of(file(), folder)) {
            Outcome rows = Broadhead.run(new Conditions(0, 0, 130, false, Conditions.Stress.POISON), () -> {
                assertDecodesAll(source);
                return throughAStage(LazyFrame.scan(source)).collect(Parity.GPU).drop("one");
            });
            assertThat(rows).isEqualTo(Outcome.Done.of(trips));
        }
    }

    @Test
    void theCpuDecodesTheColumnsThatTheDeviceCannot() {
        int rows = 2500;
        DataFrame.concatHorizontal(
                        trips(0, rows),
                        DataFrame.of(
                                series(
                                        "stops",
                                        DataType.list(DataType.INT32),
                                        rows,
                                        i -> Collections.nCopies(i % 3, i)),
                                series(
                                        "class",
                                        DataType.enumOf(List.of("low", "high")),
                                        rows,
                                        i -> i % 3 == 0 ? "low" : "high"),
                                series("huge", DataType.decimal256(50, 0), rows, i -> BigDecimal.TEN.pow(i % 50)),
                                series("none", DataType.NULL, rows, _ -> null)))
                .writeParquet(
                        file(),
                        ParquetWriteOptions.defaults().withRowGroupRows(1000).withPageRows(100));

        assertThat(assertDecodes(LazyFrame.scan(file()).filter(col("id").gt(1234)), 3, 7))
                .contains("skipped 200 rows by the page index");
    }

    @Test
    void aFolderIsDecodedWhereItsFilesAgree() throws IOException {
        for (EncodedFiles.Style style : EncodedFiles.Style.values()) {
            int day = style.ordinal();
            DataFrame frame = trips(1000 * day, 700)
                    .withColumns(
                            col("fare").cast(day == 0 ? DataType.INT16 : DataType.INT32),
                            col("id").cast(DataType.decimal(12, 2)).alias("price"));
            Path file = Files.createDirectory(folder.resolve("day=" + day)).resolve("part.parquet");
            EncodedFiles.write(
                    frame, style, "\"row_group_size\": 300, \"store_decimal_as_integer\": " + (day % 2 == 0), file);
        }

        var _ = assertDecodes(throughAStage(LazyFrame.scan(folder)), 3, 5);
        assertThat(assertDecodes(
                        LazyFrame.scan(folder)
                                .filter(col("id").gt(1300).and(col("day").lt(3))),
                        3,
                        5))
                .contains("skipped 1 of 4 files by their paths; opened 3, and skipped 1000 of their rows");
    }

    @Test
    void onlyTheColumnsInUseAreRead() throws IOException {
        EncodedFiles.write(trips(0, 5000), EncodedFiles.Style.PLAIN, "\"max_rows_per_page\": 2", file());

        assertThat(assertDecodes(throughAStage(LazyFrame.scan(file()).select("fare")), 1, 1))
                .contains("decoded 2500 pages");
    }

    @Test
    void aFileOfAnotherFileSystem() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("trips.zip"), Map.of("create", "true"))) {
            trips(0, 500).writeParquet(file(), ParquetWriteOptions.defaults().withRowGroupRows(200));
            assertDecodesAll(Files.copy(file(), zip.getPath("trips.parquet")));
        }
    }

    @Test
    void aRowThatFailsAfterItIsDecodedIsNamedAsInTheFile() {
        Parity.assumeADevice();
        trips(0, 900).writeParquet(file(), ParquetWriteOptions.defaults().withRowGroupRows(200));
        LazyFrame query = LazyFrame.scan(file())
                .filter(col("id").gt(450))
                .select(col("id").add(Long.MAX_VALUE - 700));

        assertThat(Parity.refusals(query)).isEmpty();
        assertThatThrownBy(() -> query.collect(Parity.GPU))
                .isInstanceOf(ComputeException.class)
                .hasMessageContaining("row 701");
    }
}
