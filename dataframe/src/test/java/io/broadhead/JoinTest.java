package io.broadhead;

import static io.broadhead.expr.DataType.*;
import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.len;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JoinTest {
    private static final DataFrame LEFT =
            DataFrame.of(Series.of("k", INT64, 1, 2, null, 2, 4), Series.ofString("v", "a", "b", "c", "d", "e"));
    private static final DataFrame RIGHT =
            DataFrame.of(Series.of("k", INT64, 2, null, 3, 2, 1), Series.ofString("v", "p", "q", "r", "s", "t"));

    static String text(DataFrame frame) {
        return frame.rows().stream()
                .map(row -> frame.schema().names().stream()
                        .map(name -> String.valueOf(row.get(name)))
                        .collect(Collectors.joining(" ")))
                .collect(Collectors.joining("; "));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "inner | 1 a t; 2 b p; 2 b s; 2 d p; 2 d s",
                "left  | 1 a t; 2 b p; 2 b s; null c null; 2 d p; 2 d s; 4 e null",
                "right | 2 b p; 2 d p; null null q; 3 null r; 2 b s; 2 d s; 1 a t",
                "full  | 1 a t; 2 b p; 2 b s; null c null; 2 d p; 2 d s; 4 e null; null null q; 3 null r",
                "semi  | 1 a; 2 b; 2 d",
                "anti  | null c; 4 e"
            })
    void eachKindGivesItsRowsInThePromisedOrder(String kind, String rows) throws Exception {
        Join join = ((Join) Join.class.getMethod(kind).invoke(null)).on("k").maintainOrder();
        LazyFrame query = LEFT.lazy().join(RIGHT, join);
        assertThat(text(query.collect())).isEqualTo(rows);
        assertThat(text(query.collect(QueryOptions.defaults().withOptimizer(false))))
                .isEqualTo(rows);
        assertThat(LazyFrame.fromJson(query.toJson(), query.sources())).isEqualTo(query);
    }

    @Test
    void aClashingNameGetsTheSuffixAndOnlyAKeyOfTheSameNameIsDropped() {
        assertThat(LEFT.join(RIGHT, Join.inner().on("k")).schema().names()).containsExactly("k", "v", "v_right");
        assertThat(LEFT.join(
                                RIGHT.rename(Map.of("k", "j")),
                                Join.inner().leftOn("k").rightOn("j").suffix("2"))
                        .schema()
                        .names())
                .containsExactly("k", "v", "j", "v2");
        assertThat(LEFT.join(RIGHT, Join.inner().on(col("k").add(1))).schema().names())
                .containsExactly("k", "v", "k_right", "v_right");
    }

    @Test
    void anEnumMayBeOneOfSeveralKeys() {
        DataType level = DataType.enumOf(List.of("low", "high"));
        DataFrame left =
                DataFrame.of(Series.of("e", level, "high", "low", "high", null), Series.ofInt("k", 1, 1, 2, 1));
        DataFrame right = DataFrame.of(
                Series.of("e", level, "low", "high"), Series.ofInt("k", 1, 2), Series.ofString("v", "p", "q"));
        assertThat(left.join(right, Join.left().on("e", "k")).column("v").toList())
                .containsExactly(null, "p", "q", null);
    }

    @Test
    void aDate64MayBeOneOfSeveralKeys() {
        LocalDate first = LocalDate.of(2020, 1, 1);
        LocalDate second = first.plusDays(1);
        DataFrame left =
                DataFrame.of(Series.of("d", DataType.DATE64, second, first, second), Series.ofInt("k", 1, 1, 2));
        DataFrame right = DataFrame.of(
                Series.of("d", DataType.DATE64, first, second),
                Series.ofInt("k", 1, 2),
                Series.ofString("v", "p", "q"));
        assertThat(left.join(right, Join.left().on("d", "k")).column("v").toList())
                .containsExactly(null, "p", "q");
    }

    @Test
    void aConditionDecidesMatchesRatherThanFilteringTheResult() {
        Join join = Join.left().on("k").where(col("v_right").gt("p").and(col("v").ne("d")));
        assertThat(text(LEFT.join(RIGHT, join))).isEqualTo("1 a t; 2 b s; null c null; 2 d null; 4 e null");
    }

    @Test
    void keysOfDifferentTypesMatchOnlyWhereTheirValuesAreTheSame() {
        DataFrame whole = DataFrame.of(Series.ofLong("k", (1L << 53) + 1, 1L << 53, 3, -1));
        assertThat(whole.join(
                                DataFrame.of(Series.ofDouble("k", 0x1p53, 3.5)),
                                Join.semi().on("k"))
                        .column("k")
                        .toList())
                .containsExactly(1L << 53);
        DataFrame unsigned = DataFrame.of(Series.of("k", UINT64, new BigInteger("18446744073709551615"), 3));
        assertThat(whole.join(unsigned, Join.semi().on("k")).column("k").toList())
                .containsExactly(3L);
    }

    @Test
    void bothZerosAreOneKeyAndSoAreAllNaNs() {
        DataFrame left = DataFrame.of(Series.ofDouble("k", -0.0, Double.longBitsToDouble(-1), 1));
        DataFrame right = DataFrame.of(Series.ofDouble("k", Double.NaN, 0.0), Series.ofInt("n", 1, 2));
        assertThat(left.join(right, Join.left().on("k")).column("n").toList()).containsExactly(2, 1, null);
        assertThat(left.join(right, Join.left().where(col("k").eq(col("k_right"))))
                        .column("n")
                        .toList())
                .containsExactly(2, null, null);
    }

    /// Keys are dense, sparse or text, so that each index is met, and there are enough rows for many batches.
    @ParameterizedTest
    @CsvSource({"1, 3000, false", "1099511627776, 3000, false", "1, 40, false", "1000000000000007, 50000, true"})
    void largeJoinsCountWhatAMapCounts(long step, int distinct, boolean text) {
        Random random = new Random(step);
        long[] lefts = random.longs(40_000, 0, distinct)
                .map(key -> key * (step % 100_000_000_000_000L))
                .toArray();
        long[] rights = random.longs(2_500, 0, 2L * distinct)
                .map(key -> key * (step % 100_000_000_000_000L))
                .toArray();
        Map<Long, Long> counts =
                Arrays.stream(rights).boxed().collect(Collectors.groupingBy(key -> key, Collectors.counting()));
        long pairs =
                Arrays.stream(lefts).map(key -> counts.getOrDefault(key, 0L)).sum();
        long matched = Arrays.stream(lefts).filter(counts::containsKey).count();
        LazyFrame left = keys(lefts, text);
        LazyFrame right = keys(rights, text);
        assertThat(count(left.join(right, Join.inner().on("k")))).isEqualTo(pairs);
        assertThat(count(right.join(left, Join.inner().on("k")))).isEqualTo(pairs);
        assertThat(count(left.join(right, Join.left().on("k")))).isEqualTo(pairs + lefts.length - matched);
        assertThat(count(right.join(left, Join.right().on("k")))).isEqualTo(pairs + lefts.length - matched);
        assertThat(count(left.join(right, Join.semi().on("k")))).isEqualTo(matched);
        Set<Long> present = Arrays.stream(lefts).boxed().collect(Collectors.toSet());
        long lonely =
                Arrays.stream(rights).filter(key -> !present.contains(key)).count();
        assertThat(count(right.join(left, Join.anti().on("k")))).isEqualTo(lonely);
        assertThat(count(right.join(left, Join.left().on("k")))).isEqualTo(pairs + lonely);
        assertThat(count(left.join(right, Join.full().on("k")))).isEqualTo(pairs + lonely + lefts.length - matched);
    }

    private static LazyFrame keys(long[] values, boolean text) {
        return DataFrame.of(
                        text
                                ? Series.ofString(
                                        "k",
                                        Arrays.stream(values)
                                                .mapToObj(key -> "a long common prefix " + key)
                                                .toArray(String[]::new))
                                : Series.ofLong("k", values))
                .lazy();
    }

    private static long count(LazyFrame frame) {
        return frame.select(len()).collect().item().asLong();
    }

    @Test
    void anIntervalJoinGivesWhatNestedLoopsGiveInTheirOrder() {
        Random random = new Random(1);
        long[] points = random.longs(3000, 0, 5000).toArray();
        long[] starts = random.longs(700, 0, 5000).toArray();
        long[] ends =
                Arrays.stream(starts).map(start -> start + random.nextInt(60)).toArray();
        List<Object> expected = new ArrayList<>();
        for (long point : points) {
            IntStream.range(0, starts.length)
                    .filter(i -> starts[i] <= point && point < ends[i])
                    .forEach(i -> expected.add(ends[i]));
        }
        DataFrame intervals = DataFrame.of(Series.ofLong("start", starts), Series.ofLong("end", ends));
        Join join = Join.inner()
                .where(col("start").le(col("at")))
                .where(col("at").lt(col("end")))
                .maintainOrder();
        assertThat(DataFrame.of(Series.ofLong("at", points))
                        .join(intervals, join)
                        .column("end")
                        .toList())
                .isEqualTo(expected);
    }

    @Test
    void anOperandThatOverflowsOnARowWhichIsNeverReachedDoesNotRaise() {
        DataFrame left = DataFrame.of(Series.ofLong("a", 5, Long.MAX_VALUE));
        DataFrame right = DataFrame.of(Series.ofLong("b", 6, 9));
        Join join = Join.left().where(col("a").lt(100).and(col("a").add(1).ge(col("b"))));
        assertThat(left.join(right, join).column("b").toList()).containsExactly(6L, null);
    }

    @Test
    void aLimitStopsAHugeProduct() {
        LazyFrame numbers = DataFrame.of(
                        Series.ofLong("n", LongStream.range(0, 1_000_000).toArray()))
                .lazy();
        assertThat(text(numbers.join(numbers, Join.cross().maintainOrder())
                        .head(2)
                        .collect()))
                .isEqualTo("0 0; 0 1");
    }

    @Test
    void mistakesNameTheirColumns() {
        assertThatThrownBy(
                        () -> LEFT.lazy().join(RIGHT, Join.inner().leftOn("k").rightOn("v")))
                .hasMessageContaining("the join keys \"k\" of i64 and \"v\" of str have no type in common");
        assertThatThrownBy(() -> LEFT.withColumns(col("v").alias("v_right"))
                        .lazy()
                        .join(RIGHT, Join.inner().on("k")))
                .hasMessageContaining("two columns named \"v_right\"");
        assertThatThrownBy(() -> LEFT.join(RIGHT, Join.inner().on("k").validate("m:1")))
                .isInstanceOf(ComputeException.class)
                .hasMessage("the join is not m:1: the right keys [\"k\"] repeat the value [2]");
        assertThatThrownBy(
                        () -> RIGHT.join(RIGHT.unique("k"), Join.inner().on("k").validate("1:1")))
                .hasMessage("the join is not 1:1: the left keys [\"k\"] repeat the value [2]");
        assertThatThrownBy(() -> LEFT.lazy().join(RIGHT, Join.inner()))
                .hasMessageContaining("needs keys or a condition");
        assertThat(LEFT.join(RIGHT, Join.inner().on("v").validate("1:1")).height())
                .isZero();
    }

    @Test
    void concatMatchesByPositionNameOrRow() {
        DataFrame a = DataFrame.of(Series.ofLong("x", 1, 2));
        DataFrame b = DataFrame.of(Series.ofString("y", "p"));
        assertThat(text(DataFrame.concat(a, a))).isEqualTo("1; 2; 1; 2");
        assertThat(text(DataFrame.concatDiagonal(a, b))).isEqualTo("1 null; 2 null; null p");
        assertThat(text(DataFrame.concatHorizontal(b, a))).isEqualTo("p 1; null 2");
        assertThatThrownBy(() -> DataFrame.concat(a, b)).hasMessageContaining("one schema");
    }

    @Test
    void theIndexFormGivesThePositionsOfThePairs() {
        Series left = Series.of("left", DataType.INT32, 7, null, 8, 9);
        Series right = Series.of("left", DataType.INT64, 8, 5, 8, null, 7);
        assertThat(left.joinIndices(right, Join.inner().maintainOrder()))
                .isEqualTo(DataFrame.of(Series.ofLong("left", 0, 2, 2), Series.ofLong("right", 4, 0, 2)));
        assertThat(left.joinIndices(right, Join.left()).column("right").toList())
                .containsExactly(4L, null, 0L, 2L, null);
        assertThat(left.joinIndices(right, Join.anti())).isEqualTo(DataFrame.of(Series.ofLong("left", 1, 3)));
        assertThatThrownBy(() -> left.joinIndices(right, Join.inner().validate("1:1")))
                .hasMessageContaining("the right keys");
    }
}
