package io.broadhead.property;

import static io.broadhead.expr.Exprs.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.DataFrame;
import io.broadhead.LazyFrame;
import io.broadhead.ParquetWriteOptions;
import io.broadhead.Series;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.property.generate.Conditions;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.generate.EveryType;
import io.broadhead.property.generate.Nesting;
import io.broadhead.property.generate.Rows;
import io.broadhead.property.run.DuckDb;
import io.broadhead.property.run.Frames;
import io.broadhead.property.run.Pyarrow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.statistics.StatisticsReport;
import net.jqwik.api.statistics.StatisticsReport.StatisticsReportMode;

/// What is written under any options reads back the same here, in pyarrow and in DuckDB.
@StatisticsReport(StatisticsReportMode.OFF)
class ParquetWritingTest {
    private static final ParquetWriteOptions DEFAULTS = ParquetWriteOptions.defaults();

    private final Path file = Files.createTempFile("written", ".parquet");

    ParquetWritingTest() throws IOException {}

    @AfterProperty
    void deleteFile() throws IOException {
        Files.delete(file);
    }

    /// Options that cut so many rows into a few row groups and pages.
    static ParquetWriteOptions options(List<String> columns, int rows, Dice dice) {
        ParquetWriteOptions options = DEFAULTS.withCompression(
                        dice.pick(List.of(ParquetWriteOptions.Compression.values())))
                .withDictionaries(!dice.oneIn(4))
                .withStatistics(!dice.oneIn(8))
                .withPageIndex(!dice.oneIn(8))
                .withChecksums(!dice.oneIn(4))
                .withRowGroupRows(1 + rows / dice.between(1, 4))
                .withPageRows(1 + rows / dice.between(1, 20));
        for (String column : columns) {
            options = dice.oneIn(2) ? options.withBloomFilter(column) : options;
        }
        return options;
    }

    /// A column `k` in odd chunks and slices, of a type that is not spelled with any of some words.
    private static Series column(String without, Dice dice) {
        Pattern unwanted = Pattern.compile(without);
        DataType type = Stream.generate(() -> EveryType.of(3, dice))
                .filter(drawn -> !unwanted.matcher(drawn.toString()).find())
                .findFirst()
                .orElseThrow();
        int count = dice.oneIn(25) ? dice.between(2040, 2100) : dice.between(0, 80);
        Rows rows = Nesting.rows(Schema.of(List.of("k"), List.of(type)), count, dice.oneIn(2), dice);
        return Frames.of(rows, Conditions.forRows(count, dice)).column("k");
    }

    private Series written(Series column, Dice dice) {
        column.toFrame().writeParquet(file, options(List.of("k"), (int) column.length(), dice));
        return DataFrame.read(file).column("k");
    }

    @Property(tries = 400)
    void everyTypeKeepsItsValues(@ForAll Random random) {
        Dice dice = new Dice(random);
        Series column = column("union|interval", dice);
        assertThat(written(column, dice).toList()).as("%s", column.dtype()).isEqualTo(column.toList());
    }

    /// Even from its own files, pyarrow reads no null fixed list, and does not apply the Arrow schema within a map.
    @Property(tries = 400)
    void pyarrowFindsTheSameTypesValuesAndStatistics(@ForAll Random random) throws IOException {
        Dice dice = new Dice(random);
        Series column = column("union|interval|fixed_list|map.*duration", dice);
        DataType type = written(column, dice).dtype();
        Pyarrow.rewriteParquet(file);
        Series returned = DataFrame.read(file).column("k");
        assertThat(returned.toList()).as("%s", column.dtype()).isEqualTo(column.toList());
        // It rewrites an enum as a plain dictionary.
        if (!type.toString().matches(".*(enum|map).*")) {
            assertThat(returned.dtype()).isEqualTo(type);
        }
    }

    private Object inDuckDb(String query) {
        return DuckDb.rows(query.formatted(DuckDb.text(file.toString())), Map.of())
                .getFirst()
                .getFirst();
    }

    @Example
    void duckDbFindsANanBetweenEqualValues() {
        Series.ofDouble("x", 4, Double.NaN, 4).toFrame().writeParquet(file);
        assertThat(inDuckDb("SELECT count(*) FROM %s WHERE x != 4")).isEqualTo(1L);
        assertThat(inDuckDb("SELECT count(*) FROM %s WHERE x > 5")).isEqualTo(1L);
        assertThat(LazyFrame.scan(file).filter(col("x").ne(4)).collect().height())
                .isOne();
    }

    @Example
    void aShortenedBoundIsNotTakenForTheGreatestValue() {
        String start = "warehouse-north-".repeat(5);
        Series.ofString("s", start + 1, start + 2).toFrame().writeParquet(file);
        assertThat(inDuckDb("SELECT max(s) FROM %s")).isEqualTo(start + 2);
        assertThat(inDuckDb("SELECT min(s) FROM %s")).isEqualTo(start + 1);
        assertThat(LazyFrame.scan(file).select(col("s").max()).collect().item().value())
                .isEqualTo(start + 2);
    }

    @Example
    void duckDbFindsEveryValueInTheBloomFiltersAndFewOthers() {
        Series evens =
                Series.ofLong("n", LongStream.range(0, 3000).map(i -> 2 * i).toArray());
        DataFrame frame = evens.toFrame()
                .withColumns(
                        col("n").cast(DataType.INT32).alias("i"),
                        col("n").cast(DataType.STRING).alias("s"));
        frame.writeParquet(
                file, DEFAULTS.withBloomFilter("n").withBloomFilter("i").withBloomFilter("s"));
        for (String column : frame.schema().names()) {
            Map<Integer, Long> excluded = IntStream.range(1000, 1060)
                    .filter(value -> (boolean) inDuckDb("SELECT bloom_filter_excludes FROM parquet_bloom_probe(%s, '"
                            + column + "', '" + value + "')"))
                    .boxed()
                    .collect(Collectors.groupingBy(value -> value % 2, Collectors.counting()));
            assertThat(excluded).as(column).containsOnlyKeys(1);
            assertThat(excluded.get(1)).as(column).isGreaterThan(27);
        }
    }

    @Example
    void duckDbSeesFieldIdsAndPairs() {
        DataFrame.of(Series.of("tags", DataType.list(DataType.STRING), List.of(List.of("a"))))
                .writeParquet(
                        file,
                        DEFAULTS.withFieldId("tags", 7)
                                .withFieldId("tags.list.element", 8)
                                .withKeyValue("owner", "é"));
        assertThat(inDuckDb("SELECT list(name || field_id) FROM parquet_schema(%s) WHERE field_id > 0"))
                .isEqualTo(List.of("tags7", "element8"));
        assertThat(inDuckDb("SELECT decode(value) FROM parquet_kv_metadata(%s) WHERE key = 'owner'"))
                .isEqualTo("é");
    }
}
