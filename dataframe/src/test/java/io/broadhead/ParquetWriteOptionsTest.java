package io.broadhead;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.ParquetWriteOptions.Compression;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Schema;
import io.broadhead.expr.TimeUnit;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Period;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ParquetWriteOptionsTest {
    private static final ParquetWriteOptions DEFAULTS = ParquetWriteOptions.defaults();
    private static final DataFrame WORDS = DataFrame.of(Series.ofString(
            "word",
            IntStream.range(0, 5000).mapToObj(i -> "word " + i * i % 101).toArray(String[]::new)));

    @TempDir
    Path folder;

    private Path write(DataFrame frame, ParquetWriteOptions options) {
        frame.writeParquet(folder.resolve("any.name"), options);
        return folder.resolve("any.name");
    }

    private List<?> chunks(ParquetWriteOptions options, String column) {
        assertThat(DataFrame.read(write(WORDS, options))).isEqualTo(WORDS);
        return ParquetMetadata.read(folder.resolve("any.name"))
                .chunks()
                .column(column)
                .toList();
    }

    @Test
    void eachOptionShowsInTheFooter() {
        assertThat(chunks(DEFAULTS, "codec")).isEqualTo(List.of("ZSTD"));
        assertThat(chunks(DEFAULTS.withCompression(Compression.LZ4), "codec")).isEqualTo(List.of("LZ4_RAW"));
        assertThat(chunks(DEFAULTS, "encodings")).asString().contains("RLE_DICTIONARY");
        assertThat(chunks(DEFAULTS.withDictionaries(false), "encodings"))
                .asString()
                .doesNotContain("DICTIONARY");
        assertThat(chunks(DEFAULTS.withRowGroupRows(3000), "values")).isEqualTo(List.of(3000L, 2000L));
        assertThat(chunks(DEFAULTS.withRowGroupBytes(70_000), "values")).isEqualTo(List.of(2500L, 2500L));
        assertThat(chunks(DEFAULTS, "min")).isEqualTo(List.of("word 0"));
        assertThat(chunks(DEFAULTS.withStatistics(false), "min")).containsOnlyNulls();
        assertThat(chunks(DEFAULTS, "page_index")).isEqualTo(List.of(true));
        assertThat(chunks(DEFAULTS.withPageIndex(false), "page_index")).isEqualTo(List.of(false));
        assertThat(chunks(DEFAULTS, "bloom_filter")).isEqualTo(List.of(false));
        assertThat(chunks(DEFAULTS.withBloomFilter("word"), "bloom_filter")).isEqualTo(List.of(true));
        ParquetMetadata labelled = ParquetMetadata.read(
                write(WORDS, DEFAULTS.withFieldId("word", 3).withKeyValue("k", "v")));
        assertThat(labelled.keyValues()).isEqualTo(Map.of("k", "v"));
        assertThat(labelled.keyValues("word")).isEqualTo(Map.of("PARQUET:field_id", "3"));
    }

    @Test
    void aHigherLevelGivesASmallerFile() throws IOException {
        ParquetWriteOptions plain = DEFAULTS.withDictionaries(false);
        assertThat(Files.size(write(WORDS, plain.withCompression(Compression.GZIP, 9))))
                .isLessThan(Files.size(write(WORDS, plain.withCompression(Compression.GZIP, 1))));
    }

    @Test
    void aStreamGetsTheBytesOfTheFile() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        WORDS.writeParquet(out);
        assertThat(write(WORDS, DEFAULTS)).hasBinaryContent(out.toByteArray());
    }

    static Stream<Arguments> types() {
        Stream<DataType> kept = Stream.of(
                DataType.NULL,
                DataType.FLOAT16,
                DataType.fixedBinary(3),
                DataType.decimal32(5, 2),
                DataType.decimal256(20, 2),
                DataType.decimal256(60, 2),
                DataType.duration(TimeUnit.SECOND),
                DataType.time(TimeUnit.NANOSECOND),
                DataType.timestamp(TimeUnit.NANOSECOND, "Asia/Tokyo"),
                DataType.INTERVAL,
                DataType.INTERVAL_MONTHS,
                DataType.INTERVAL_DAY_TIME,
                DataType.enumOf(List.of("low", "high")),
                DataType.dictionary(DataType.STRING),
                DataType.fixedList(DataType.FLOAT32, 3),
                DataType.extension("arrow.uuid", "", DataType.fixedBinary(16)),
                DataType.extension("arrow.json", "", DataType.STRING),
                DataType.extension("unit", "m", DataType.INTERVAL),
                DataType.extension("unit", "m", DataType.list(DataType.FLOAT64)));
        return Stream.concat(
                kept.map(type -> Arguments.of(type, type)),
                Stream.of(
                        Arguments.of(DataType.LARGE_STRING, DataType.STRING),
                        Arguments.of(DataType.listView(DataType.BINARY_VIEW), DataType.list(DataType.BINARY)),
                        Arguments.of(DataType.DATE64, DataType.DATE),
                        Arguments.of(DataType.time(TimeUnit.SECOND), DataType.time(TimeUnit.MILLISECOND)),
                        Arguments.of(DataType.dictionary(DataType.INT8), DataType.INT8),
                        Arguments.of(DataType.runEnds(DataType.FLOAT16, DataType.INT32), DataType.FLOAT16)));
    }

    @ParameterizedTest
    @MethodSource("types")
    void aTypeComesBackAloneAndNested(DataType written, DataType read) {
        DataFrame frame = DataFrame.of(
                Series.of("alone", written, (Object) null),
                Series.of("nested", DataType.map(DataType.STRING, DataType.list(written)), (Object) null));
        assertThat(DataFrame.read(write(frame, DEFAULTS)).schema().dtypes())
                .containsExactly(read, DataType.map(DataType.STRING, DataType.list(read)));
    }

    @Test
    void withoutTheArrowSchemaAnEnumIsText() {
        DataFrame frame = DataFrame.of(Series.of("level", DataType.enumOf(List.of("low", "high")), "high"));
        assertThat(DataFrame.read(write(frame, DEFAULTS.withArrowSchema(false))))
                .isEqualTo(DataFrame.of(Series.ofString("level", "high")));
    }

    @Test
    void anIntervalIsKeptIfParquetCanHoldIt() {
        DataFrame held = DataFrame.of(
                Series.of("wait", DataType.INTERVAL, Period.of(1, 2, 3), Duration.ofMillis(4294967295L), null));
        assertThat(DataFrame.read(write(held, DEFAULTS))).isEqualTo(held);
        for (Object value : List.of(
                Period.ofMonths(-1),
                Period.ofDays(-1),
                Duration.ofMillis(-1),
                Duration.ofNanos(1000),
                Duration.ofMillis(1L << 32))) {
            assertThatThrownBy(() -> write(DataFrame.of(Series.of("wait", DataType.INTERVAL, value)), DEFAULTS))
                    .isInstanceOf(ComputeException.class)
                    .hasMessageContaining("the column \"wait\" holds the interval");
        }
    }

    @Test
    void aMistakeIsNamedAndWritesNothing() {
        DataType union = DataType.denseUnion(Schema.of(List.of("a"), List.of(DataType.INT8)));
        Map.<String, Runnable>of(
                        "ZSTD has no level 23", () -> DEFAULTS.withCompression(Compression.ZSTD, 23),
                        "SNAPPY has no level 1", () -> DEFAULTS.withCompression(Compression.SNAPPY, 1),
                        "the rows of a page must be at least 1", () -> DEFAULTS.withPageRows(0),
                        "between 0 and 1, not NaN", () -> DEFAULTS.withBloomFilter("word", Double.NaN),
                        "is the writer's own", () -> DEFAULTS.withKeyValue("ARROW:schema", ""),
                        "Bloom filter: no column \"wrd\"; did you mean \"word\"?",
                                () -> write(WORDS, DEFAULTS.withBloomFilter("wrd")),
                        "field id: no column \"word.x\"", () -> write(WORDS, DEFAULTS.withFieldId("word.x", 1)),
                        "the column \"u\" holds the type (dense_union",
                                () -> write(DataFrame.of(Series.of("u", union, (Object) null)), DEFAULTS))
                .forEach((cause, mistake) -> assertThatThrownBy(mistake::run)
                        .isInstanceOf(InvalidQueryException.class)
                        .hasMessageContaining(cause));
        assertThat(folder).isEmptyDirectory();
    }
}
