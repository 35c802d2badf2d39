package io.broadhead;

import static io.broadhead.expr.Exprs.*;
import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.desc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Keep;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.Sample;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowVerbsTest {
    private static final DataFrame ROWS = DataFrame.of(
            Series.of("k", DataType.STRING, "a", null, "b", "a", null, "c"), Series.ofLong("i", 0, 1, 2, 3, 4, 5));

    private static long[] kept(LazyFrame frame) {
        assertThat(LazyFrame.fromJson(frame.toJson(), frame.sources())).isEqualTo(frame);
        return frame.collect().column("i").toLongArray();
    }

    private static LazyFrame numbers(int count) {
        return Series.ofLong("i", LongStream.range(0, count).toArray())
                .toFrame()
                .lazy();
    }

    @Test
    void uniqueKeepsTheFirstTheLastOrNoneInInputOrder() {
        assertThat(kept(ROWS.lazy().unique("k"))).containsExactly(0, 1, 2, 5);
        assertThat(kept(ROWS.lazy().unique(Keep.LAST, "k"))).containsExactly(2, 3, 4, 5);
        assertThat(kept(ROWS.lazy().unique(Keep.NONE, "k"))).containsExactly(2, 5);
        assertThat(ROWS.select("k").unique().column("k").toList()).containsExactly("a", null, "b", "c");
    }

    @Test
    void uniqueJoinsTheZerosAndTheNansAndKeepsTheRowsOwnBits() {
        DataFrame floats = Series.ofDouble("x", -0.0, Double.NaN, 0.0, Double.longBitsToDouble(-1))
                .toFrame();
        assertThat(floats.unique().column("x").toList()).containsExactly(-0.0, Double.NaN);
        assertThat(floats.lazy()
                        .unique()
                        .filter(col("x").signbit().not())
                        .collect()
                        .column("x")
                        .toList())
                .containsExactly(Double.NaN);
    }

    @Test
    void aFilterPassesUniqueOnlyIfItReadsJustTheKeys() {
        assertThat(kept(ROWS.lazy().unique("k").filter(col("i").gt(0)))).containsExactly(1, 2, 5);
        assertThat(ROWS.lazy().unique("k").filter(col("k").ne("b")).explain()).containsSubsequence("unique", "filter");
    }

    @Test
    void valueCountsComeInOrderOfFirstAppearance() {
        DataFrame expected =
                DataFrame.of(Series.ofString("k", "a", null, "b", "c"), Series.ofLong("count", 2, 2, 1, 1));
        assertThat(ROWS.column("k").valueCounts()).isEqualTo(expected);
        assertThat(ROWS.lazy().valueCounts(string()).collect()).isEqualTo(expected);
        assertThat(kept(ROWS.lazy().valueCounts())).hasSize(6);
        assertThat(expected.column("count").valueCounts().schema().names()).containsExactly("count", "count#2");
    }

    @Test
    void theDistinctValuesOfOneColumnKeepTheirTypeAndBits() {
        DataType codes = DataType.dictionary(DataType.STRING);
        assertThat(Series.of("x", codes, "b", null, "b", "a").unique())
                .isEqualTo(Series.of("x", codes, "b", null, "a"));
        assertThat(Series.ofDouble("x", -0.0, 1, 0.0).unique()).isEqualTo(Series.ofDouble("x", -0.0, 1));
        assertThat(kept(ROWS.lazy().select(col("i").mod(2).unique()))).containsExactly(0, 1);
    }

    @Test
    void theSpecifiedUniqueOpIsRead() {
        String json = "{\"op\":\"unique\",\"subset\":[\"k\"],\"input\":{\"op\":\"scan\",\"source\":\"t\"}}";
        assertThat(kept(LazyFrame.fromJson(json, Map.of("t", ROWS.lazy())))).containsExactly(0, 1, 2, 5);
    }

    @ParameterizedTest
    @CsvSource({
        "-2, 1, 4",
        "-2, 9, 4 5",
        "-8, 3, 0",
        "-9, 3, ''",
        "-9223372036854775808, 9223372036854775807, 0 1 2 3 4",
        "7, 1, ''"
    })
    void aNegativeOffsetCountsFromTheEnd(long offset, long count, String rows) {
        assertThat(LongStream.of(kept(ROWS.lazy().slice(offset, count)))
                        .mapToObj(Long::toString)
                        .collect(Collectors.joining(" ")))
                .isEqualTo(rows);
    }

    @Test
    void tailAndReverseSeeTheOrderBelowThem() {
        assertThat(kept(ROWS.lazy().sort(desc("i")).tail(2))).containsExactly(1, 0);
        assertThat(kept(ROWS.lazy().tail(0))).isEmpty();
        assertThat(kept(ROWS.lazy().slice(-2))).containsExactly(4, 5);
        assertThat(kept(ROWS.lazy()
                        .tail(Long.MAX_VALUE)
                        .reverse()
                        .filter(col("i").ne(4))
                        .head(2)))
                .containsExactly(5, 3);
        assertThatThrownBy(() -> ROWS.lazy().tail(-1)).hasMessageContaining("not -1");
    }

    @Test
    void topKAndBottomKPutNullsLastAndKeepTiesInOrder() {
        assertThat(kept(ROWS.lazy().topK(5, "k"))).containsExactly(5, 2, 0, 3, 1);
        assertThat(kept(ROWS.lazy().bottomK(2, col("k"), col("i").neg()))).containsExactly(3, 0);
    }

    @Test
    void dropNullsTakesAnyNumberOfColumns() {
        assertThat(kept(ROWS.lazy().dropNulls())).containsExactly(0, 2, 3, 5);
        assertThat(kept(ROWS.lazy().dropNulls("i"))).hasSize(6);
        DataFrame wide = DataFrame.of(IntStream.range(0, 600)
                .mapToObj(c -> Series.of("c" + c, DataType.INT32, 1, c == 599 ? null : 2))
                .toList());
        assertThat(wide.dropNulls().height()).isEqualTo(1);
    }

    @Test
    void aSampleHasDifferentRowsInOrderUnlessAsked() {
        LazyFrame rows = numbers(100);
        assertThat(kept(rows.sample(40))).hasSize(40).doesNotHaveDuplicates().isSorted();
        assertThat(kept(rows.sample(Sample.fraction(0.29)))).hasSize(29);
        assertThat(kept(rows.sample(Sample.fraction(2.5).withReplacement())))
                .hasSize(250)
                .isSorted();
        assertThat(kept(rows.sample(Sample.fraction(1).shuffled().seed(1))))
                .containsExactlyInAnyOrder(kept(rows))
                .isNotEqualTo(kept(rows));
    }

    @Test
    void aSamplesSeedIsFixedWhenThePlanIsBuilt() {
        Sample sample = Sample.of(50);
        LazyFrame drawn = numbers(1000).sample(sample);
        assertThat(kept(drawn))
                .isEqualTo(kept(drawn))
                .isNotEqualTo(kept(numbers(1000).sample(sample)));
        assertThat(kept(numbers(1000).sample(sample.seed(-7))))
                .isEqualTo(kept(numbers(1000).sample(sample.seed(-7))));
    }

    @Test
    void everyOrderedPairOfRowsIsDrawnEquallyOften() {
        LazyFrame rows = numbers(4);
        Map<String, Long> counts = LongStream.range(0, 1200)
                .mapToObj(seed -> rows.sample(Sample.of(2).shuffled().seed(seed))
                        .collect()
                        .column("i")
                        .toList()
                        .toString())
                .collect(Collectors.groupingBy(pair -> pair, Collectors.counting()));
        assertThat(counts.values())
                .hasSize(12)
                .allSatisfy(count -> assertThat(count).isBetween(65L, 135L));
    }

    @Test
    void aSampleThatCannotBeDrawnIsRefused() {
        assertThatThrownBy(() -> ROWS.sample(7))
                .isInstanceOf(ComputeException.class)
                .hasMessageContaining("7 of 6 rows without replacement");
        assertThatThrownBy(() -> ROWS.head(0).sample(Sample.of(1).withReplacement()))
                .hasMessageContaining("1 of 0 rows");
        assertThatThrownBy(() -> ROWS.lazy().sample(Sample.fraction(1.5))).hasMessageContaining("withReplacement");
        assertThatThrownBy(() -> Sample.fraction(Double.NaN)).isInstanceOf(InvalidQueryException.class);
        assertThatThrownBy(() -> ROWS.sample(Sample.of(Long.MAX_VALUE).withReplacement()))
                .isInstanceOf(LimitException.class);
    }

    @Test
    void partitionByGivesEachKeysRowsInOrder() {
        List<DataFrame> parts = ROWS.partitionBy("k");
        assertThat(parts)
                .map(part -> part.column("i").toList())
                .containsExactly(List.of(0L, 3L), List.of(1L, 4L), List.of(2L), List.of(5L));
        assertThat(parts.getFirst().schema()).isEqualTo(ROWS.schema());
        assertThat(ROWS.partitionBy(col("i").mod(2))).map(DataFrame::height).containsExactly(3L, 3L);
        assertThat(ROWS.head(0).partitionBy("k")).isEmpty();
    }
}
