package io.broadhead;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.len;
import static io.broadhead.expr.Exprs.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AggregateTest {
    @Test
    void aSumWidensAndFailsOnlyIfItsTrueTotalDoesNotFit() {
        assertThat(Series.ofInt("n", 2_000_000_000, 2_000_000_000).sum().asLong())
                .isEqualTo(4_000_000_000L);
        Series swing = Series.ofLong("n", Long.MAX_VALUE, Long.MAX_VALUE, Long.MIN_VALUE, Long.MIN_VALUE, 5);
        assertThat(swing.sum().asLong()).isEqualTo(3);
        assertThat(swing.toFrame().groupBy(lit(1)).agg(col("n").sum()).row(0).getLong("n"))
                .isEqualTo(3);
        assertThatThrownBy(swing.head(2)::sum)
                .isInstanceOf(ComputeException.class)
                .hasMessage("(sum (col \"n\")) overflows i64: the total is 18446744073709551614");
    }

    @Test
    void unsignedAndLongDecimalSumsAreExact() {
        BigInteger top = BigInteger.TWO.pow(63);
        assertThat(Series.of("u", DataType.UINT64, top, 7).sum().value()).isEqualTo(top.add(BigInteger.valueOf(7)));
        assertThatThrownBy(Series.of("u", DataType.UINT64, top, top)::sum).hasMessageContaining("overflows u64");
        BigDecimal most = new BigDecimal("9".repeat(36) + ".99");
        assertThat(Series.of("d", DataType.decimal(38, 2), most, most, most.negate())
                        .sum()
                        .value())
                .isEqualTo(most);
        assertThatThrownBy(Series.of("d", DataType.decimal(38, 2), most, 1)::sum)
                .hasMessageContaining("overflows (decimal 38 2)");
    }

    @Test
    void aMeanOfIntegersIsExactPastTwoToThe53() {
        assertThat(Series.ofLong("n", Long.MAX_VALUE, 3, -Long.MAX_VALUE).mean().asDouble())
                .isEqualTo(1.0);
        assertThat(Series.ofLong("n", Long.MAX_VALUE, Long.MAX_VALUE).mean().asDouble())
                .isEqualTo(0x1p63);
    }

    @Test
    void maxSkipsNullsAtEveryLength() {
        List<Integer> pattern = Arrays.asList(-7, null, -3);
        for (int length = 3; length <= 130; length++) {
            List<Integer> values =
                    IntStream.range(0, length).mapToObj(i -> pattern.get(i % 3)).toList();
            assertThat(Series.of("n", DataType.INT16, values).max().asLong()).isEqualTo(-3);
        }
    }

    @Test
    void minAndMaxSkipNaNUnlessNothingElseIsLeft() {
        assertThat(Series.ofDouble("d", Double.NaN, -2, 1).min().asDouble()).isEqualTo(-2.0);
        assertThat(Series.of("f", DataType.FLOAT32, Float.NaN, null).max().value())
                .isEqualTo(Float.NaN);
        assertThat(Series.ofString("s", "pear", null, "Äpfel", "").max().asString())
                .isEqualTo("Äpfel");
    }

    @Test
    void noRowsGiveNullsAndZeroCounts() {
        DataFrame none = Series.ofLong("n").toFrame();
        assertThat(none.select(
                                col("n").sum(),
                                col("n").min().alias("m"),
                                col("n").count().alias("c"),
                                len())
                        .row(0)
                        .values())
                .containsExactly(null, null, 0L, 0L);
        assertThat(none.groupBy("n").collect().height()).isZero();
    }

    @Test
    void theZerosAreOneGroupAndSoAreAllNaNs() {
        double otherNaN = Double.longBitsToDouble(0xFFF8_0000_0000_0001L);
        assertThat(Series.ofDouble("k", 0.0, -0.0, Double.NaN, otherNaN)
                        .toFrame()
                        .groupBy("k")
                        .len()
                        .column("len")
                        .toLongArray())
                .containsExactly(2, 2);
    }

    /// A sorted key needs no table, until it falls or is null.
    @ParameterizedTest
    @ValueSource(ints = {5_000, 150_000, 300_000})
    void sortedKeysThatStartAgainJoinTheirEarlierGroups(int period) {
        Series keys = Series.of(
                "k",
                DataType.INT32,
                IntStream.range(0, 300_000)
                        .mapToObj(row -> row == 290_000 ? null : (Object) (row % period / 3))
                        .toList());
        Map<Object, Long> totals = new LinkedHashMap<>();
        List<Object> values = keys.toList();
        IntStream.range(0, values.size()).forEach(row -> totals.merge(values.get(row), (long) row, Long::sum));
        DataFrame groups = DataFrame.of(
                        keys,
                        Series.ofLong("row", LongStream.range(0, keys.length()).toArray()))
                .groupBy("k")
                .agg(col("row").sum());
        assertThat(groups.column("k").toList()).isEqualTo(new ArrayList<>(totals.keySet()));
        assertThat(groups.column("row").toList()).isEqualTo(List.copyOf(totals.values()));
    }

    @ParameterizedTest
    @ValueSource(longs = {Long.MIN_VALUE, Integer.MAX_VALUE - 2_000L, Long.MAX_VALUE - 4_999})
    void aNarrowRangeOfKeysMayLieAtTheEndOfItsType(long least) {
        long[] keys =
                LongStream.range(0, 20_000).map(row -> least + row * 7 % 5_000).toArray();
        DataFrame groups = Series.ofLong("k", keys).toFrame().groupBy("k").agg(len());
        assertThat(groups.column("k").toLongArray()).isEqualTo(Arrays.copyOf(keys, 5_000));
        assertThat(groups.column("len").toList()).containsOnly(4L);
    }

    /// Each group's sum passes 2^63 on the way, and its nulls are counted apart from its other states.
    @Test
    void carriesAndNullsSurviveAsGroupsAreAdded() {
        int groups = 20_000;
        List<Long> swings = Arrays.asList(Long.MAX_VALUE, Long.MAX_VALUE, null, -Long.MAX_VALUE, -Long.MAX_VALUE, 5L);
        int rows = groups * swings.size();
        DataFrame result = DataFrame.of(
                        Series.ofLong(
                                "k",
                                LongStream.range(0, rows)
                                        .map(row -> -(row / 2 % groups))
                                        .toArray()),
                        Series.of(
                                "v",
                                DataType.INT64,
                                IntStream.range(0, rows)
                                        .mapToObj(row -> swings.get(row / 2 / groups * 2 + row % 2))
                                        .toList()))
                .groupBy("k")
                .agg(col("v").sum(), col("v").mean().alias("mean"));
        assertThat(result.column("v").toList()).hasSize(groups).containsOnly(5L);
        assertThat(result.column("mean").toList()).containsOnly(1.0);
    }

    @Test
    void aDenseGroupByGivesEveryKeyInOrderAndDropsTheRest() {
        DataFrame rows = DataFrame.of(
                Series.of("k", DataType.INT64, 2, 9, 0, null, 2, -1), Series.ofLong("v", 1, 2, 4, 8, 16, 32));
        assertThat(rows.query(
                                "(query (group_by 3 \"k\" (col \"k\")) (aggregate (sum \"s\" (col \"v\")) (count \"n\" (col \"v\"))))")
                        .rows())
                .hasToString("[{k=0, s=4, n=1}, {k=1, s=null, n=0}, {k=2, s=17, n=2}]");
    }

    /// The sizes reach the direct index, one hash table, and partitions.
    @ParameterizedTest
    @ValueSource(ints = {3, 5000, 2_000_000})
    void groupsComeInOrderOfFirstAppearanceWithTheRightTotals(int distinct) {
        long[] keys = new Random(distinct)
                .longs(700_000, 0, distinct)
                .map(key -> key * key)
                .toArray();
        Map<Long, Long> totals = new LinkedHashMap<>();
        for (int row = 0; row < keys.length; row++) {
            totals.merge(keys[row], (long) row, Long::sum);
        }
        LazyFrame rows = DataFrame.of(
                        Series.ofLong("k", keys),
                        Series.ofLong("v", LongStream.range(0, keys.length).toArray()))
                .lazy();
        for (Expr key : List.of(
                col("k"), col("k").cast(DataType.STRING), col("k").cast(DataType.dictionary(DataType.STRING)))) {
            for (int threads : new int[] {1, 3}) {
                DataFrame groups = rows.withColumns(key)
                        .collect()
                        .lazy()
                        .groupBy("k")
                        .agg(col("v").sum())
                        .collect(QueryOptions.defaults().withThreads(threads));
                assertThat(groups.column("k").toLongArray())
                        .isEqualTo(totals.keySet().stream().mapToLong(k -> k).toArray());
                assertThat(groups.column("v").toLongArray())
                        .isEqualTo(totals.values().stream().mapToLong(v -> v).toArray());
            }
        }
    }
}
