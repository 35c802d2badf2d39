package io.broadhead;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.desc;
import static io.broadhead.expr.Exprs.len;
import static io.broadhead.expr.Exprs.struct;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.DataType;
import io.broadhead.expr.FileException;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.TimeUnit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatasetTest {
    private static final DatasetOptions USUAL = DatasetOptions.defaults();
    private static final DatasetOptions MISSING = USUAL.withMissingColumns(true);

    @TempDir
    Path folder;

    private Path place(String name) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            return folder.resolve(name);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void put(String name, Series... columns) {
        DataFrame.of(List.of(columns)).write(place(name));
    }

    private void put(String name, String text) throws IOException {
        Files.writeString(place(name), text);
    }

    private static Series ids(long... values) {
        return Series.ofLong("id", values);
    }

    private List<Object> idsOf(String glob) {
        return DataFrame.read(folder.resolve(glob)).column("id").toList();
    }

    private DataFrame read(DatasetOptions options) {
        return LazyFrame.scan(folder, options).collect();
    }

    private void assertRefused(DatasetOptions options, String... words) {
        assertThatThrownBy(() -> read(options))
                .isInstanceOf(FileException.class)
                .hasMessageContainingAll(words);
    }

    @ParameterizedTest
    @ValueSource(strings = {".parquet", ".arrow", ".arrows", ".csv", ".csv.gz", ".ndjson"})
    void filesAreReadInTheOrderOfTheirPathsAndColumnsByName(String ending) {
        put("b" + ending, Series.ofString("s", "d"), ids(4));
        put("a/z" + ending, ids(1, 2), Series.ofString("s", "a", "b"));
        put("a-1" + ending, ids(3), Series.ofString("s", "c"));
        put("c" + ending, ids(), Series.ofString("s"));

        assertThat(DataFrame.read(folder))
                .isEqualTo(DataFrame.of(ids(1, 2, 3, 4), Series.ofString("s", "a", "b", "c", "d")));
        assertThat(LazyFrame.scan(folder).select(len()).collect().item().asLong())
                .isEqualTo(4);
    }

    @Test
    void markersHiddenFilesAndEmptyTextsAreSkipped() throws IOException {
        put("part-0.csv", ids(1));
        put("part-1.csv", "");
        for (String name : List.of(
                "_SUCCESS",
                ".part-0.csv.crc",
                "_temporary/0/a.csv",
                ".git/a.csv",
                "~$a.csv",
                "Thumbs.db",
                "a_$folder$",
                "_b.csv")) {
            put(name, "id\n9\n");
        }

        assertThat(idsOf("")).containsExactly(1L);
        assertThat(idsOf("**/*.csv")).containsExactly(1L);
        assertThat(idsOf("_*.csv")).containsExactly(9L);
    }

    @Test
    void globsMatchNamesAndWholeFolders() {
        List<String> names =
                List.of("a1.csv", "a2.csv", "b1.csv", "d/a3.csv", "d/e/a4.csv", "f.csv/part.csv", "x[1].csv");
        names.forEach(name -> put(name, ids(names.indexOf(name))));

        assertThat(idsOf("a*.csv")).containsExactly(0L, 1L);
        assertThat(idsOf("?1.csv")).containsExactly(0L, 2L);
        assertThat(idsOf("[!a][0-9].csv")).containsExactly(2L);
        assertThat(idsOf("{a2,b*}.csv")).containsExactly(1L, 2L);
        assertThat(idsOf("*/a*.csv")).containsExactly(3L);
        assertThat(idsOf("**/a[2-4].csv")).containsExactly(1L, 3L, 4L);
        assertThat(idsOf("d/**")).containsExactly(3L, 4L);
        assertThat(idsOf("f*.csv")).containsExactly(5L);
        assertThat(idsOf("x[1].csv")).containsExactly(6L);
        assertThat(LazyFrame.scanCsv(folder.toUri() + "a*.csv").collect().height())
                .isEqualTo(2);
        Map.of("z*.csv", "no data file matches", "a[.csv", "not a well-formed glob", "absent/*.csv", "no such file")
                .forEach((glob, cause) -> assertThatThrownBy(() -> idsOf(glob))
                        .isInstanceOf(FileException.class)
                        .hasMessageContaining(cause));
    }

    @Test
    void aFileThatIsNotLikeTheOthersIsNamedAndNeverSkipped() throws IOException {
        put("a.parquet", ids(1));
        put("b.csv", ids(2));
        assertRefused(USUAL, "b.csv", "is CSV", "**/*.parquet");

        Files.move(folder.resolve("b.csv"), folder.resolve("b.parquet"));
        assertRefused(USUAL, "b.parquet", "not a Parquet file");

        put("b.parquet", "");
        assertRefused(USUAL, "b.parquet", "empty");
    }

    @Test
    void namesNeedNoEndingAndAFormatsOptionsReachEveryFile() throws IOException {
        DataFrame.of(ids(1)).writeParquet(place("p/000_0"));
        put("c/a.txt", "1!x\n");
        put("c/b.txt", "2!y\n");

        assertThat(idsOf("p")).containsExactly(1L);
        assertThat(LazyFrame.scanCsv(
                                folder.resolve("c"),
                                CsvOptions.defaults().withSeparator('!').withColumnNames("id", "s"))
                        .collect())
                .isEqualTo(DataFrame.of(ids(1, 2), Series.ofString("s", "x", "y")));
    }

    @Test
    void aCycleOfLinksIsRefused() throws IOException {
        put("a/b.csv", ids(1));
        Files.createSymbolicLink(folder.resolve("a/again"), folder);

        assertRefused(USUAL, "leads back to a folder around it");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aMissingColumnIsNullOnRequestInEitherOrder(boolean reversed) {
        put(reversed ? "b.parquet" : "a.parquet", ids(5));
        put(reversed ? "a.parquet" : "b.parquet", Series.ofDouble("tip", 0.5), ids(6));

        assertRefused(USUAL, "lacks the column \"tip\"", "withMissingColumns");
        assertThat(read(MISSING).select("id", "tip").sort("id"))
                .isEqualTo(DataFrame.of(ids(5, 6), Series.of("tip", DataType.FLOAT64, null, 0.5)));
        assertThat(LazyFrame.scan(folder, MISSING)
                        .filter(col("tip").isNull())
                        .collect()
                        .column("id")
                        .toList())
                .containsExactly(5L);
    }

    static List<Arguments> widenings() {
        LocalDateTime noon = LocalDateTime.of(2024, 5, 1, 12, 0);
        DataType nanos = DataType.timestamp(TimeUnit.NANOSECOND);
        return List.of(
                Arguments.of(DataType.INT8, -1, DataType.INT64, 1L << 40, DataType.INT64),
                Arguments.of(DataType.UINT32, 4_000_000_000L, DataType.INT32, -1, DataType.INT64),
                Arguments.of(DataType.UINT64, BigInteger.TWO.pow(63), DataType.INT8, -1, DataType.decimal(20, 0)),
                Arguments.of(DataType.INT32, 16_777_217, DataType.FLOAT32, 0.5, DataType.FLOAT64),
                Arguments.of(DataType.FLOAT32, 0.5, DataType.FLOAT64, 0.1, DataType.FLOAT64),
                Arguments.of(
                        DataType.decimal(5, 0),
                        99_999,
                        DataType.decimal(3, 2),
                        new BigDecimal("1.25"),
                        DataType.decimal(7, 2)),
                Arguments.of(DataType.timestamp(TimeUnit.MILLISECOND), noon, nanos, noon.plusNanos(1), nanos),
                Arguments.of(DataType.NULL, null, DataType.STRING, "a", DataType.STRING),
                Arguments.of(
                        DataType.NULL, null, DataType.list(DataType.INT8), List.of(1), DataType.list(DataType.INT8)),
                Arguments.of(DataType.dictionary(DataType.STRING), "a", DataType.LARGE_STRING, "b", DataType.STRING),
                Arguments.of(DataType.enumOf(List.of("a")), "a", DataType.enumOf(List.of("b")), "b", DataType.STRING),
                Arguments.of(
                        DataType.list(DataType.INT8),
                        List.of(1),
                        DataType.list(DataType.INT32),
                        List.of(300),
                        DataType.list(DataType.INT32)),
                Arguments.of(
                        DataType.map(DataType.STRING, DataType.INT8),
                        Map.of("a", 1),
                        DataType.map(DataType.STRING, DataType.INT32),
                        Map.of("b", 300),
                        DataType.map(DataType.STRING, DataType.INT32)));
    }

    @ParameterizedTest
    @MethodSource("widenings")
    void typesWidenWithoutLossInEitherOrder(DataType a, Object first, DataType b, Object second, DataType wide) {
        for (String name : List.of("1/a.arrow", "2/b.arrow")) {
            put(name, Series.of("x", a, first, null));
        }
        for (String name : List.of("1/b.arrow", "2/a.arrow")) {
            put(name, Series.of("x", b, second, null));
        }

        assertThat(DataFrame.read(folder.resolve("1")))
                .isEqualTo(DataFrame.of(Series.of("x", wide, first, null, second, null)));
        assertThat(DataFrame.read(folder.resolve("2")))
                .isEqualTo(DataFrame.of(Series.of("x", wide, second, null, first, null)));
    }

    @Test
    void typesThatDoNotMeetNameBothFilesAndAGivenSchemaSettlesThem() {
        put("a.parquet", Series.ofString("id", "7"), Series.ofLong("other", 1));
        put("b.parquet", ids(8));
        assertRefused(USUAL, "\"id\" is str in", "a.parquet", "i64 in", "b.parquet", "withSchema");
        assertThat(read(USUAL.withSchema(DataFrame.of(ids()).schema()))).isEqualTo(DataFrame.of(ids(7, 8)));

        put("a.parquet", Series.of("id", DataType.decimal(30, 2), 1));
        put("b.parquet", Series.ofDouble("id", 0.5));
        assertRefused(USUAL, "(decimal 30 2)", "f64");

        put("a.parquet", Series.ofBoolean("id", true));
        put("b.parquet", ids(2));
        assertRefused(USUAL, "bool", "i64");
    }

    @Test
    void anIntegerThatAFloatCannotHoldFailsOnlyIfItIsRead() {
        put("a.parquet", ids(1, (1L << 53) + 1), Series.ofBoolean("ok", true, false));
        put("b.parquet", Series.ofDouble("id", 0.5), Series.ofBoolean("ok", true));

        assertRefused(USUAL, "a.parquet", "cannot cast 9007199254740993");
        assertThat(LazyFrame.scan(folder)
                        .filter(col("ok"))
                        .collect()
                        .column("id")
                        .toList())
                .containsExactly(1.0, 0.5);
    }

    @Test
    void theFieldsOfStructsGoByNameToo() {
        DataFrame.of(ids(1), Series.ofInt("n", 2))
                .select(struct("id", "n").alias("s"))
                .write(place("a.parquet"));
        DataFrame.of(Series.ofString("t", "x"), ids(3))
                .select(struct("t", "id").alias("s"))
                .write(place("b.parquet"));

        assertRefused(USUAL, "withMissingColumns");
        assertThat(read(MISSING).column("s").toList()).hasToString("[{id=1, n=2, t=null}, {id=3, n=null, t=x}]");
        assertThat(LazyFrame.scan(folder, MISSING)
                        .select(col("s").struct().field("t"))
                        .collect()
                        .columns()
                        .getFirst()
                        .toList())
                .containsExactly(null, "x");
    }

    @Test
    void aTextColumnKeepsTheSpellingOfFilesThatHoldOnlyNumbers() throws IOException {
        put("a.csv", "code,n,later\n1.50,1,\n+7,2,\n");
        put("b.csv", "code,n,later\n00420,2.5,3\n");

        assertThat(read(USUAL))
                .isEqualTo(DataFrame.of(
                        Series.ofString("code", "1.50", "+7", "00420"),
                        Series.ofDouble("n", 1, 2, 2.5),
                        Series.of("later", DataType.INT64, null, null, 3)));
    }

    @Test
    void lateValuesInManyTextsWidenTheDataset() throws IOException {
        for (int file = 0; file < 6; file++) {
            put(file + ".csv", "n,s\n" + "1,01\n".repeat(file % 2) + "1,1\n".repeat(30) + "0.5,x\n");
        }
        LazyFrame scan = LazyFrame.scanCsv(
                folder, CsvOptions.defaults().withSampleRows(5).withChunkBytes(64));
        assertThat(scan.schema().dtype("n")).isEqualTo(DataType.INT64);

        assertThat(scan.select(col("n").sum(), col("s").nUnique())
                        .collect()
                        .row(0)
                        .toString())
                .contains("186.0", "3");
        assertThat(scan.schema().dtype("n")).isEqualTo(DataType.FLOAT64);
    }

    @Test
    void partitionsGetTheFirstTypeThatLosesNothing() {
        put("n=1/f=1/d=2024-02-29/b=true/z=01/v=1.10/t=2024-01-01 10%3A00%3A00/s=a%2Fb%zz+/w=NULL/x.csv", ids(1));
        put("n=-2/f=0.5/d=NULL/b=false/z=2/v=1.1/t=__HIVE_DEFAULT_PARTITION__/s=/w=x/x.csv", ids(2));

        assertThat(read(USUAL).sort("id"))
                .isEqualTo(DataFrame.of(
                        ids(1, 2),
                        Series.ofLong("n", 1, -2),
                        Series.ofDouble("f", 1, 0.5),
                        Series.of("d", DataType.DATE, LocalDate.of(2024, 2, 29), null),
                        Series.ofBoolean("b", true, false),
                        Series.ofString("z", "01", "2"),
                        Series.ofString("v", "1.10", "1.1"),
                        Series.of(
                                "t",
                                DataType.timestamp(TimeUnit.MICROSECOND),
                                LocalDateTime.of(2024, 1, 1, 10, 0),
                                null),
                        Series.ofString("s", "a/b%zz+", ""),
                        Series.ofString("w", "NULL", "x")));
        assertThat(read(USUAL.withPartitionType("z", DataType.INT8)).column("z"))
                .isEqualTo(Series.of("z", DataType.INT8, 2, 1));
        assertThat(read(USUAL.withHivePartitions(false)).schema().names()).containsExactly("id");
        assertRefused(USUAL.withPartitionType("v", DataType.DATE), "\"1.1\"", "\"v\"", "does not fit date");
        assertThatThrownBy(() -> read(USUAL.withPartitionType("zz", DataType.INT8)))
                .isInstanceOf(InvalidQueryException.class)
                .hasMessageContaining("no partition column \"zz\"");
    }

    @Test
    void onlyFoldersBelowTheScannedOneCountAndStoredValuesComeFirst() {
        put("top=1/id=9/_k=2/a.parquet", ids(1));

        assertThat(DataFrame.read(folder.resolve("top=1"))).isEqualTo(DataFrame.of(ids(1), Series.ofLong("_k", 2)));
        assertThat(DataFrame.read(folder.resolve("top=*")).schema().names()).containsExactly("id", "top", "_k");
    }

    @Test
    void aFileOutsideThePartitionsIsNamed() {
        put("a.parquet", ids(1));
        put("k=1/a.parquet", ids(2));

        assertRefused(USUAL, "a.parquet", "no folder of the partition column \"k\"");
        assertThat(read(MISSING).column("k").toList()).containsExactly(null, 1L);
    }

    private LazyFrame months() {
        for (int month = 1; month <= 6; month++) {
            put(
                    "m=" + month + "/c=" + (month % 2 == 0 ? "even" : "odd") + "/a.parquet",
                    ids(10L * month, 10L * month + 1));
        }
        return LazyFrame.scan(folder, USUAL.withFileColumn("file"));
    }

    private static void assertSkips(LazyFrame query, String report, Long... ids) {
        Profile profile = query.profile();
        assertThat(profile.operators())
                .anyMatch(operator -> operator.description().contains(report));
        assertThat(profile.result().column("id").toList()).containsExactlyInAnyOrder((Object[]) ids);
        assertThat(query.collect(QueryOptions.defaults().withOptimizer(false)).sort("id"))
                .isEqualTo(profile.result().sort("id"));
    }

    @Test
    void anyConditionOnPathsSkipsFilesAndTheRestSkipRows() {
        LazyFrame scan = months();

        assertSkips(scan.filter(col("m").eq(2)), "skipped 5 of 6 files", 20L, 21L);
        assertSkips(
                scan.filter(
                        col("m").mod(3).eq(0).and(col("c").str().toUppercase().eq("ODD"))),
                "skipped 5 of 6 files",
                30L,
                31L);
        assertSkips(scan.filter(col("file").str().contains("m=[4]")), "skipped 5 of 6 files", 40L, 41L);
        assertSkips(scan.filter(col("m").gt(6)), "skipped 6 of 6 files");
        assertSkips(
                scan.filter(col("m").eq(1).or(col("id").eq(61))),
                "opened 6, and skipped 8 of their rows",
                10L,
                11L,
                61L);
        assertSkips(
                scan.join(DataFrame.of(Series.ofLong("m", 5)), Join.semi().on("m")), "skipped 5 of 6 files", 50L, 51L);
        assertSkips(scan.head(1), "skipped 0 of 6 files", 10L);
    }

    @Test
    void aSkippedFileIsNotTouched() throws IOException {
        LazyFrame scan = months();
        Files.delete(folder.resolve("m=1/c=odd/a.parquet"));

        assertThat(scan.filter(col("m").gt(1)).collect().height()).isEqualTo(10);
        assertThatThrownBy(scan::collect)
                .isInstanceOf(FileException.class)
                .hasMessageContainingAll("m=1", "no such file");
    }

    @Test
    void theFileColumnHoldsPathsAndTakesANewName() {
        put("a.csv", ids(1));

        assertThat(LazyFrame.scan(folder.resolve("a.csv"), USUAL.withFileColumn("f"))
                        .collect())
                .isEqualTo(DataFrame.of(
                        ids(1), Series.ofString("f", folder.resolve("a.csv").toString())));
        assertThatThrownBy(() -> read(USUAL.withFileColumn("id")))
                .isInstanceOf(InvalidQueryException.class)
                .hasMessageContaining("needs a new name");
    }

    @Test
    void aFailureNamesTheFileAndTheRowInIt() {
        put("a.parquet", ids(1));
        DataFrame.of(ids(2, 0, 3, Long.MAX_VALUE))
                .write(place("b.parquet"), ParquetWriteOptions.defaults().withRowGroupRows(1));
        LazyFrame positive = LazyFrame.scan(folder).filter(col("id").gt(0));

        assertThatThrownBy(() -> positive.select(col("id").add(1)).collect())
                .hasMessageEndingWith("at row 3 of \"" + folder.resolve("b.parquet") + "\"");
        assertThatThrownBy(() -> positive.sort(desc("id"))
                        .head(2)
                        .select(col("id").add(1))
                        .collect())
                .hasMessageEndingWith("at row 3 of file 1 of the source");
    }

    @Test
    void aScanSurvivesPlanJson() {
        LazyFrame query = months().named("months")
                .filter(col("m").gt(4))
                .groupBy("c")
                .agg(col("id").sum());
        LazyFrame copy = LazyFrame.fromJson(query.toJson(), query.sources());

        assertThat(copy).isEqualTo(query);
        assertThat(copy.collect()).isEqualTo(DataFrame.of(Series.ofString("c", "odd", "even"), ids(101, 121)));
        assertThat(copy.explain()).contains("(6 files)");
    }

    @ParameterizedTest
    @ValueSource(strings = {".parquet", ".arrow", ".csv", ".csv.gz"})
    void largeAndSmallFilesGiveTheirRowsInOrderOnAnyThreads(String ending) {
        DataFrame all = DataFrame.of(ids(LongStream.range(0, 300_000).toArray()))
                .withColumns(col("id").mod(7).alias("g"));
        long[] cuts = {0, 3, 3, 290_000, 290_001, 300_000};
        for (int i = 1; i < cuts.length; i++) {
            all.slice(cuts[i - 1], cuts[i] - cuts[i - 1]).write(place(i + ending));
        }
        for (int threads : new int[] {1, 4}) {
            QueryOptions options = QueryOptions.defaults().withThreads(threads);
            for (UnaryOperator<LazyFrame> query : List.<UnaryOperator<LazyFrame>>of(
                    rows -> rows,
                    rows -> rows.sort(desc("g")).head(5),
                    rows -> rows.select(
                            col("id").first().alias("first"), col("id").last()),
                    rows -> rows.groupBy("g").agg(col("id").last()))) {
                assertThat(query.apply(LazyFrame.scan(folder)).collect(options))
                        .isEqualTo(query.apply(all.lazy()).collect());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {".parquet", ".arrow", ".csv", ".ndjson"})
    void memoryDoesNotGrowWithTheFiles(String ending) throws IOException {
        put("0" + ending, ids(new SplittableRandom(1).longs(8000, 0, 1L << 40).toArray()));
        for (int file = 1; file < 80; file++) {
            Files.copy(folder.resolve("0" + ending), folder.resolve(file + ending));
        }
        QueryOptions tight = QueryOptions.defaults().withThreads(2).withMemoryLimit(4 << 20);

        assertThat(LazyFrame.scan(folder)
                        .select(col("id").sum())
                        .collect(tight)
                        .item()
                        .asLong())
                .isEqualTo(80 * new SplittableRandom(1).longs(8000, 0, 1L << 40).sum());
    }

    @Test
    void theFieldsOfJsonFilesAreMatchedAndWidened() throws IOException {
        put("a.ndjson", "{\"id\":1,\"n\":1}\n");
        put("b.jsonl", "{\"n\":0.5,\"tags\":[\"x\"],\"id\":2}\n");

        assertThat(read(MISSING))
                .isEqualTo(DataFrame.of(
                        ids(1, 2),
                        Series.ofDouble("n", 1, 0.5),
                        Series.of("tags", DataType.list(DataType.STRING), null, List.of("x"))));
    }
}
