package io.broadhead;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.lit;
import static io.broadhead.expr.Exprs.struct;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.DataType;
import io.broadhead.expr.FileException;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.TimeUnit;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionedWriteTest {
    private static final PartitionOptions BY_KEY = PartitionOptions.by("k");

    @TempDir
    Path folder;

    private Path root() {
        return folder.resolve("data");
    }

    private static DataFrame keyed(Series keys) {
        return DataFrame.of(
                Series.ofLong("id", LongStream.range(0, keys.length()).toArray()), keys);
    }

    private static DataFrame rows(long id, String... keys) {
        return keyed(Series.ofString("k", keys)).withColumns(col("id").add(id));
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile).sorted().toList();
        }
    }

    private List<Object> ids() {
        return DataFrame.read(root()).column("id").toList();
    }

    @Test
    void eachPartitionGetsOneFileWithoutTheKeysAndWithItsRowsInOrder() throws IOException {
        DataFrame frame = rows(0, "b", "a", "b", "a", "b")
                .withColumns(col("id").floorDiv(4).alias("n"));
        frame.write(root(), PartitionOptions.by("n", "k"));

        assertThat(files())
                .map(file -> root().relativize(file.getParent()).toString())
                .containsExactly("n=0/k=a", "n=0/k=b", "n=1/k=b");
        assertThat(DataFrame.read(files().get(1))).isEqualTo(DataFrame.of(Series.ofLong("id", 0, 2)));
        assertThat(DataFrame.read(root()))
                .isEqualTo(frame.select("id", "n", "k").sort("n", "k"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"k", "_k", ".k", "../k", "a=b é"})
    void noValueOrNameLeavesItsFolderAndEachReadsBack(String column) throws IOException {
        DataFrame frame = keyed(Series.of(
                column,
                DataType.STRING,
                null,
                "",
                " ",
                ".",
                "..",
                "../../out",
                "/abs",
                "a\\b",
                "a=b",
                "100%",
                "%2F",
                "a+b c",
                "*",
                "日本語🏹",
                "line\nfeed\0",
                "NULL",
                "null",
                "__HIVE_DEFAULT_PARTITION__",
                "x.crc",
                "1"));
        frame.write(root(), PartitionOptions.by(column));

        assertThat(files())
                .hasSize(20)
                .allMatch(file -> file.getParent().getParent().equals(root()));
        assertThat(DataFrame.read(root()).sort("id")).isEqualTo(frame);
    }

    static List<Series> keys() {
        Instant moment = Instant.parse("2023-10-29T00:40:00.000001Z");
        return List.of(
                Series.of("k", DataType.INT64, Long.MIN_VALUE, null, 0),
                Series.of(
                        "k",
                        DataType.FLOAT64,
                        0.0,
                        -0.0,
                        1e300,
                        1.5e-7,
                        0.1,
                        Double.NaN,
                        Double.NEGATIVE_INFINITY,
                        null),
                Series.of("k", DataType.BOOLEAN, true, null, false),
                Series.of("k", DataType.DATE, LocalDate.of(1969, 12, 31), null),
                Series.of("k", DataType.timestamp(TimeUnit.MICROSECOND), LocalDateTime.of(2024, 1, 1, 0, 0), null),
                Series.of("k", DataType.timestamp(TimeUnit.MICROSECOND, "UTC"), moment),
                Series.of("k", DataType.STRING, "NULL", "1"),
                Series.of("k", DataType.STRING, null, null));
    }

    @ParameterizedTest
    @MethodSource("keys")
    void theUsualTypesOfKeysComeBackByThemselves(Series keys) {
        keyed(keys).write(root(), BY_KEY);

        Series read = DataFrame.read(root()).sort("id").column("k");
        assertThat(read.dtype()).isEqualTo(keys.dtype());
        assertThat(read.toList()).isEqualTo(keys.toList());
    }

    static List<Series> otherKeys() {
        Instant repeated = Instant.parse("2023-10-29T00:40:00Z");
        return List.of(
                Series.of("k", DataType.STRING, "1", "2"),
                Series.of("k", DataType.UINT8, 255, null),
                Series.of("k", DataType.decimal(5, 2), new BigDecimal("1.50"), new BigDecimal("-0.01")),
                Series.of("k", DataType.dictionary(DataType.STRING), "a", null, "b"),
                Series.of("k", DataType.enumOf(List.of("b", "a")), "a", "b"),
                Series.of("k", DataType.time(TimeUnit.SECOND), LocalTime.NOON),
                Series.of(
                        "k",
                        DataType.timestamp(TimeUnit.MILLISECOND, "Europe/Berlin"),
                        repeated,
                        repeated.plusSeconds(3600)));
    }

    @ParameterizedTest
    @MethodSource("otherKeys")
    void otherKeysComeBackInTheTypeThatIsAskedFor(Series keys) {
        keyed(keys).write(root(), BY_KEY.withFormat(IpcOptions.defaults()));

        LazyFrame scan = LazyFrame.scan(root(), DatasetOptions.defaults().withPartitionType("k", keys.dtype()));
        assertThat(scan.sort("id").collect()).isEqualTo(keyed(keys));
        assertThat(scan.filter(col("k").eq(keys.get(0))).collect())
                .isEqualTo(keyed(keys).head(1));
    }

    @Test
    void oldFilesAreKeptOrReplacedOnlyOnRequest() throws IOException {
        rows(0, "a", "b").write(root(), BY_KEY);
        Files.writeString(root().resolve(".notes"), "mine");
        assertThatThrownBy(() -> rows(10, "b").write(root(), BY_KEY))
                .isInstanceOf(FileException.class)
                .hasMessageContaining("withExisting");

        rows(10, "b", "c").write(root(), BY_KEY.withExisting(PartitionOptions.Existing.APPEND));
        assertThat(ids()).containsExactly(0L, 1L, 10L, 11L);

        rows(20, "b").write(root(), BY_KEY.withExisting(PartitionOptions.Existing.REPLACE_PARTITIONS));
        assertThat(ids()).containsExactly(0L, 20L, 11L);

        LazyFrame.scan(root())
                .filter(col("k").ne("a"))
                .sink(root(), BY_KEY.withExisting(PartitionOptions.Existing.REPLACE));
        assertThat(ids()).containsExactly(20L, 11L);
        try (Stream<Path> left = Files.list(root())) {
            assertThat(left.map(path -> path.getFileName().toString()))
                    .containsExactlyInAnyOrder(".notes", "k=b", "k=c");
        }
    }

    @Test
    void aPartitionIsReplacedHoweverItsNameWasEscaped() throws IOException {
        DataFrame.of(Series.ofLong("id", 0))
                .write(Files.createDirectories(root().resolve("k=a b")).resolve("old.parquet"));

        rows(10, "a b").write(root(), BY_KEY.withExisting(PartitionOptions.Existing.REPLACE_PARTITIONS));

        assertThat(ids()).containsExactly(10L);
    }

    private void assertRefused(PartitionOptions options, String cause) throws IOException {
        List<Path> before = files();
        assertThatThrownBy(() -> rows(0, "a").withColumns(lit(1).alias("n")).write(root(), options))
                .isInstanceOf(FileException.class)
                .hasMessageContainingAll("cannot write", cause);
        assertThat(files()).isEqualTo(before);
    }

    @Test
    void aFolderThatIsNotSuchADatasetIsLeftAlone() throws IOException {
        PartitionOptions replacing = BY_KEY.withExisting(PartitionOptions.Existing.REPLACE);
        rows(0, "a").write(root(), BY_KEY);
        assertRefused(
                PartitionOptions.by("n").withExisting(PartitionOptions.Existing.APPEND),
                "partitioned by [k] and not by [n]");
        assertRefused(
                BY_KEY.withExisting(PartitionOptions.Existing.APPEND).withFormat(CsvOptions.defaults()),
                "is not named *.csv");

        Path stray = Files.writeString(root().resolve("thesis.csv"), "a\n1\n");
        assertRefused(replacing, "lies in no partition");

        Files.delete(stray);
        Files.createDirectory(root().resolve("_delta_log"));
        assertRefused(replacing, "a Delta Lake table");
    }

    @Test
    void nothingIsWrittenOrDeletedThroughALink() throws IOException {
        Path outside = Files.createDirectory(folder.resolve("outside"));
        rows(0, "x").write(outside.resolve("kept.parquet"));
        for (String link : List.of("k=b", "k=a")) {
            Files.createSymbolicLink(Files.createDirectories(root()).resolve(link), outside);
            assertRefused(BY_KEY.withExisting(PartitionOptions.Existing.REPLACE), link + "\" is a link");
        }
    }

    @Test
    void aValueTooLongForANameLeavesNothing() {
        assertThatThrownBy(() -> rows(0, "a", "x".repeat(300)).write(root(), BY_KEY))
                .isInstanceOf(FileException.class);

        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aFrameWithNoRowsKeepsItsColumns() {
        rows(0).write(root(), BY_KEY);

        assertThat(DataFrame.read(root())).isEqualTo(rows(0));
    }

    @Test
    void keysAreCheckedBeforeAnythingIsWritten() {
        DataFrame frame = rows(0, "a").withColumns(struct("id").alias("s"));
        Map.of(List.of("kk"), "no column \"kk\"", List.of("s"), "cannot name a folder", List.of("k", "k"), "only once")
                .forEach((keys, cause) -> assertThatThrownBy(() -> frame.write(root(), PartitionOptions.by(keys)))
                        .isInstanceOf(InvalidQueryException.class)
                        .hasMessageContaining(cause));
        assertThatThrownBy(() -> frame.select("k").write(root(), BY_KEY)).hasMessageContaining("besides its keys");

        assertThat(folder).isEmptyDirectory();
    }
}
