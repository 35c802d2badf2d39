package io.broadhead;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.desc;
import static io.broadhead.expr.Exprs.lit;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.QueryCancelledException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SinkTest {
    private static final int ROWS = 1_000_000;

    /// Half of what the rows take.
    private static final QueryOptions TIGHT =
            QueryOptions.defaults().withMemoryLimit(16 << 20).withThreads(2);

    @TempDir
    static Path shared;

    @TempDir
    Path folder;

    private static DataFrame frame;
    private static LazyFrame scan;

    @BeforeAll
    static void writeInput() {
        frame = DataFrame.of(Series.ofLong("id", LongStream.range(0, ROWS).toArray()))
                .withColumns(
                        col("id").mul(3).alias("a"),
                        col("id").neg().alias("b"),
                        col("id").mod(5).alias("k"));
        frame.write(shared.resolve("in.arrow"), IpcOptions.defaults().withBatchRows(10_000));
        scan = LazyFrame.scan(shared.resolve("in.arrow"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"t.parquet", "t.arrow", "t.arrows", "t.csv"})
    void rowsThatDoNotFitInMemoryReachTheFileInOrder(String name) {
        LazyFrame query = scan.filter(col("id").ne(7));
        assertThatThrownBy(() -> query.collect(TIGHT)).isInstanceOf(LimitException.class);

        query.sink(folder.resolve(name), TIGHT);

        assertThat(DataFrame.read(folder.resolve(name)))
                .isEqualTo(frame.filter(col("id").ne(7)));
    }

    @Test
    void partitionsAreWrittenInRoundsThatKeepTheirOrder() throws IOException {
        scan.sink(folder, PartitionOptions.by("k").withFormat(IpcOptions.defaults()), TIGHT);

        try (Stream<Path> files = Files.list(folder.resolve("k=0"))) {
            assertThat(files).hasSizeGreaterThan(1);
        }
        assertThat(DataFrame.read(folder)).isEqualTo(frame.sort("k"));
    }

    @Test
    void anyQueryGivesWhatCollectDoes() {
        LazyFrame few = scan.filter(col("id").lt(30_000));
        LazyFrame names = DataFrame.of(
                        Series.ofLong("k", 1, 9),
                        Series.of("name", DataType.dictionary(DataType.STRING), "one", "nine"))
                .lazy();
        for (LazyFrame query : List.of(
                few.groupBy("k").agg(col("a").sum()),
                few.sort(desc("id")),
                scan.head(3),
                scan.filter(lit(false)),
                few.join(names, Join.left().on("k")),
                few.join(names, Join.full().on("k")).sort("id"),
                LazyFrame.concat(few, frame.lazy().head(2), few),
                names)) {
            query.sink(
                    folder.resolve("t").toString(), IpcOptions.defaults().withCompression(IpcOptions.Compression.LZ4));
            assertThat(DataFrame.read(folder.resolve("t"))).isEqualTo(query.collect());
        }
    }

    @Test
    void aQueryMayReplaceItsOwnInputAndFramesThatWereReadStay() {
        Path file = folder.resolve("t.arrow");
        frame.write(file);
        DataFrame before = DataFrame.read(file);

        LazyFrame.scan(file).withColumns(col("id").add(1)).sink(file, TIGHT);

        assertThat(before).isEqualTo(frame);
        assertThat(DataFrame.read(file)).isEqualTo(frame.withColumns(col("id").add(1)));
    }

    @Test
    void aLateFailureOrAnInterruptLeavesTheOldFile() throws IOException {
        Path file = Files.writeString(folder.resolve("t.arrow"), "old");

        assertThatThrownBy(() ->
                        scan.select(col("id").add(Long.MAX_VALUE - 900_000)).sink(file, TIGHT))
                .isInstanceOf(ComputeException.class)
                .hasMessageContaining("at row 900001 of the source");
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> scan.sink(file)).isInstanceOf(QueryCancelledException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }

        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files).containsExactly(file);
        }
        assertThat(file).hasContent("old");
    }

    @Test
    void aTextThatWidensLateIsWrittenAgain() {
        byte[] text = ("n,k\n" + "1,a\n".repeat(200_000) + "0.5,a\n").getBytes(UTF_8);
        CsvOptions small = CsvOptions.defaults().withChunkBytes(1 << 14);
        QueryOptions options = TIGHT.withMemoryLimit(8 << 20);

        LazyFrame.scanCsv(text, small).sink(folder.resolve("t.arrow"), options);
        LazyFrame.scanCsv(text, small).sink(folder.resolve("parts"), PartitionOptions.by("k"), options);

        for (String name : List.of("t.arrow", "parts")) {
            assertThat(DataFrame.read(folder.resolve(name)).column("n").sum().value())
                    .isEqualTo(200_000.5);
        }
    }
}
