package io.broadhead;

import static io.broadhead.expr.Exprs.asc;
import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.desc;
import static io.broadhead.expr.Exprs.len;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.broadhead.expr.Closed;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.DynamicGroups;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.RankMethod;
import io.broadhead.expr.RowWindow;
import io.broadhead.expr.SortOrder;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.TimeWindow;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WindowTest {
    private static final DataFrame FRAME = DataFrame.of(
            Series.ofString("g", "a", "b", "a", null, "b", "a"),
            Series.ofInt("t", 3, 2, 1, 9, 1, 2),
            Series.of("x", DataType.INT64, 10, 1, 20, 7, null, 60));

    private static List<@Nullable Object> values(Expr expr) {
        assertThat(Expr.parse(expr.toSExpr())).isEqualTo(expr);
        return FRAME.select(expr.alias("v")).column("v").toList();
    }

    private static Series longs(@Nullable Object... values) {
        return Series.of("x", DataType.INT64, values);
    }

    @Test
    void setsAnAggregateBesideRowsInEveryVerb() {
        Expr x = col("x");
        assertThat(values(x.sub(x.min()))).containsExactly(9L, 0L, 19L, 6L, null, 59L);
        assertThat(FRAME.withColumns(len()).column("len").toList())
                .containsOnly(6L)
                .hasSize(6);
        assertThat(FRAME.filter(x.gt(x.mean())).column("x").toList()).containsExactly(20L, 60L);
        assertThat(FRAME.sort(asc(x.sum().over("g"))).column("x").toList())
                .containsExactly(1L, null, 7L, 10L, 20L, 60L);
        assertThat(FRAME.select(x.sub(x.min()).sum()).item().asLong()).isEqualTo(93);
    }

    @Test
    void givesEachRowItsPartitionsAggregate() {
        assertThat(values(col("x").sum().over("g"))).containsExactly(90L, 1L, 90L, 7L, 1L, 90L);
        assertThat(values(len().over(col("t").gt(1), "g"))).containsExactly(2L, 1L, 1L, 1L, 1L, 2L);
        assertThat(values(col("x").sub(col("x").max()).min().over("g"))).containsExactly(-50L, 0L, -50L, 0L, 0L, -50L);
    }

    @Test
    void seesAPartitionInItsOrderAndLeavesRowsWhereTheyAre() {
        assertThat(values(col("x").cumSum().over("g"))).containsExactly(10L, 1L, 30L, 7L, null, 90L);
        assertThat(values(col("x").cumSum().over("g", asc("t")))).containsExactly(90L, 1L, 20L, 7L, null, 80L);
        assertThat(values(Exprs.rowNumber().over("g", desc("t")))).containsExactly(1L, 1L, 3L, 1L, 2L, 2L);
    }

    @Test
    void ranksTiesByEachRuleAndGivesNullNoRank() {
        Series x = longs(5, null, 9, 5, 1);
        assertThat(x.rank().toList()).containsExactly(2.5, null, 4.0, 2.5, 1.0);
        assertThat(x.rank(RankMethod.MIN).toList()).containsExactly(2L, null, 4L, 2L, 1L);
        assertThat(x.rank(RankMethod.MAX).toList()).containsExactly(3L, null, 4L, 3L, 1L);
        assertThat(x.rank(RankMethod.DENSE, SortOrder.DESCENDING).toList()).containsExactly(2L, null, 1L, 2L, 3L);
        assertThat(x.rank(RankMethod.ORDINAL).toList()).containsExactly(2L, null, 4L, 3L, 1L);
        assertThat(x.percentRank().toList()).containsExactly(0.25, 1.0, 0.75, 0.25, 0.0);
        assertThat(x.cumeDist().toList()).containsExactly(0.6, 1.0, 0.8, 0.6, 0.2);
        assertThat(longs(1).percentRank().toList()).containsExactly(0.0);
    }

    @Test
    void fillsOnlyTheRowsThatAShiftVacates() {
        assertThat(longs(1, null, 3).shift(1, 0).toList()).containsExactly(0L, 1L, null);
        assertThat(Series.ofString("s", "a", "b", "c").shift(-2).toList()).containsExactly("c", null, null);
        assertThat(longs(1, 2).shift(Long.MIN_VALUE).toList()).containsExactly(null, null);
    }

    @Test
    void givesUnsignedValuesSignedDifferences() {
        assertThat(Series.of("x", DataType.UINT8, 255, 0, 1).diff())
                .isEqualTo(Series.of("x", DataType.INT16, null, -255, 1));
        BigInteger top = BigInteger.TWO.pow(64).subtract(BigInteger.ONE);
        assertThat(Series.of("x", DataType.UINT64, top, top.subtract(BigInteger.TEN))
                        .diff())
                .isEqualTo(longs(null, -10));
        assertThatThrownBy(() -> Series.of("x", DataType.UINT64, 0, top).diff()).isInstanceOf(ComputeException.class);
        assertThat(Series.of("x", DataType.UINT8, 1, 0).diffWrapping(1))
                .isEqualTo(Series.of("x", DataType.UINT8, null, 255));
        assertThat(longs(4, 5, null, 2).pctChange().toList()).containsExactly(null, 0.25, null, null);
    }

    @Test
    void carriesARunningValueAcrossNulls() {
        Series x = longs(null, 3, null, 1, 2);
        assertThat(x.cumSum(true).toList()).containsExactly(null, 6L, null, 3L, 2L);
        assertThat(x.cumProd().toList()).containsExactly(null, 3L, null, 3L, 6L);
        assertThat(x.cumMin().toList()).containsExactly(null, 3L, null, 1L, 1L);
        assertThat(x.cumMean().toList()).containsExactly(null, 3.0, null, 2.0, 2.0);
        assertThat(x.cumCount().toList()).containsExactly(0L, 1L, 1L, 2L, 3L);
        assertThat(Series.ofString("s", "b", null, "a", "c").cumMax().toList()).containsExactly("b", null, "b", "c");
        assertThat(Series.ofDouble("f", Double.NaN, 2, Double.NaN).cumMax().toList())
                .containsExactly(Double.NaN, 2.0, 2.0);
    }

    @Test
    void raisesAtTheFirstRowWhoseTotalOverflows() {
        Series x = longs(1, Long.MAX_VALUE, -5);
        assertThatThrownBy(x::cumSum)
                .isInstanceOf(ComputeException.class)
                .hasMessageContainingAll("(cum_sum (col \"x\")", "overflows i64 at row 1", "9223372036854775808");
        assertThatThrownBy(() -> longs(2, Long.MAX_VALUE).cumProd()).hasMessageContaining("overflows i64 at row 1");
        assertThat(x.rollingSum(3).toList()).containsExactly(null, null, Long.MAX_VALUE - 4);
        assertThat(x.cumSumWrapping().get(1)).isEqualTo(Long.MIN_VALUE);
        assertThat(Series.ofInt("x", 2_000_000_000, 2_000_000_000).cumSum().get(1))
                .isEqualTo(4_000_000_000L);
    }

    @Test
    void aRunningSumOfDecimalsNeverWraps() {
        BigDecimal large = BigDecimal.TEN.pow(25);
        for (DataType type : List.of(DataType.decimal(38, 0), DataType.decimal256(60, 0))) {
            assertThat(Series.of("x", type, large, large, 1).cumSumWrapping().toList())
                    .containsExactly(large, large.add(large), large.add(large).add(BigDecimal.ONE));
        }
        assertThatThrownBy(Series.of("x", DataType.decimal(38, 0), new BigDecimal("9".repeat(38)), 1)::cumSumWrapping)
                .hasMessageContaining("overflows (decimal 38 0) at row 1");
    }

    @Test
    void sumsDecimalsExactlyUpToTheirLastDigit() {
        BigDecimal most = new BigDecimal("9".repeat(36) + ".99");
        Series x = Series.of("x", DataType.decimal(38, 2), most, most, most.negate(), new BigDecimal("-0.01"));
        assertThat(x.rollingSum(3).toList()).containsExactly(null, null, most, new BigDecimal("-0.01"));
        assertThat((Double) x.rollingMean(2).get(1)).isCloseTo(1e36, within(1e21));
        assertThatThrownBy(x::cumSum).hasMessageContaining("overflows (decimal 38 2) at row 1");
    }

    @Test
    void fillsNullsUpToALimit() {
        Series x = longs(null, 1, null, null, 4);
        assertThat(x.forwardFill().toList()).containsExactly(null, 1L, 1L, 1L, 4L);
        assertThat(x.backwardFill(1).toList()).containsExactly(1L, 1L, null, 4L, 4L);
    }

    @Test
    void marksRepeatsAsKeysCompare() {
        Series x = Series.of("x", DataType.FLOAT64, 0.0, null, -0.0, Double.NaN, null);
        assertThat(x.isFirstDistinct().toList()).containsExactly(true, true, false, true, false);
        assertThat(x.isLastDistinct().toList()).containsExactly(false, false, true, true, true);
        assertThat(x.isUnique().toList()).containsExactly(false, false, false, true, false);
        assertThat(x.isDuplicated().toList()).containsExactly(true, true, true, false, true);
    }

    @Test
    void rollsOverRowsWithEnoughSamples() {
        Series x = longs(1, 2, null, 8, 4);
        assertThat(x.rollingSum(2).toList()).containsExactly(null, 3L, null, null, 12L);
        assertThat(x.rollingMax(RowWindow.of(3).withMinSamples(1).centered()).toList())
                .containsExactly(2L, 2L, 8L, 8L, 8L);
        assertThat(x.rollingMin(RowWindow.of(2).withMinSamples(1).centered()).toList())
                .containsExactly(1L, 1L, 2L, 8L, 4L);
        assertThat(x.rollingVar(2).toList()).containsExactly(null, 0.5, null, null, 8.0);
        assertThat(x.rollingMedian(RowWindow.of(4).withMinSamples(2)).toList())
                .containsExactly(null, 1.5, 1.5, 2.0, 4.0);
    }

    @ParameterizedTest
    @ValueSource(doubles = {Double.NaN, Double.POSITIVE_INFINITY, 1e300})
    void letsAWildValueAffectOnlyTheWindowsThatHoldIt(double wild) {
        for (int lead = 0; lead < 4; lead++) {
            Series x = Series.ofDouble(
                    "x",
                    DoubleStream.concat(DoubleStream.of(1, 1, 1).limit(lead), DoubleStream.of(wild, 1, 2, 3, 4, 5))
                            .toArray());
            assertThat(x.rollingSum(3).tail(3).toList()).containsExactly(6.0, 9.0, 12.0);
            assertThat(x.rollingStd(3).tail(3).toList()).containsExactly(1.0, 1.0, 1.0);
            assertThat(x.rollingMedian(3).tail(3).toList()).containsExactly(2.0, 3.0, 4.0);
        }
    }

    @Test
    void rollsOverUnsortedTimesAndTakesInEqualOnes() {
        Series x = longs(1, 10, 100, 1000, 10_000);
        Series t = Series.of("t", DataType.INT32, 5, 1, 3, 3, null);
        assertThat(x.rollingSumBy(t, "2i").toList()).containsExactly(1L, 10L, 1100L, 1100L, null);
        assertThat(x.rollingSumBy(t, TimeWindow.of("2i").withClosed(Closed.LEFT))
                        .toList())
                .containsExactly(1100L, null, 10L, 10L, null);
        assertThat(longs(1, 2)
                        .rollingSumBy(Series.ofLong("t", Long.MIN_VALUE, Long.MAX_VALUE), "2i")
                        .toList())
                .containsExactly(1L, 2L);
    }

    @Test
    void letsAMonthsWindowMoveBack() {
        Series t = Series.of(
                "t",
                DataType.timestamp(TimeUnit.MILLISECOND),
                Stream.of("2023-02-28T12:00", "2023-03-30T23:00", "2023-03-31T01:00")
                        .map(LocalDateTime::parse)
                        .toList());
        assertThat(Series.ofDouble("x", 1, 10, 100).rollingSumBy(t, "1mo").toList())
                .containsExactly(1.0, 10.0, 111.0);
    }

    @Test
    void shortensAndReordersInASelect() {
        assertThat(values(col("x").dropNulls().sort().tail(2))).containsExactly(20L, 60L);
        assertThat(values(col("g").unique())).containsExactly("a", "b", null);
        assertThat(values(col("x").sortBy("t").reverse().slice(1, 2))).containsExactly(10L, 60L);
        assertThat(values(col("x").filter(col("t").ge(2)).cumSum())).containsExactly(10L, 11L, 18L, 78L);
        assertThat(values(col("x").topK(2).sub(col("t").bottomK(2)))).containsExactly(59L, 19L);
    }

    @Test
    void setsReorderedColumnsSideBySideByPosition() {
        assertThat(values(col("t").add(col("t").reverse()))).containsExactly(5, 3, 10, 10, 3, 5);
        assertThat(values(col("t").sort().over("g"))).containsExactly(1, 1, 2, 9, 2, 3);
        assertThat(values(col("t").sub(col("t").head(1)))).containsExactly(0, -1, -2, 6, -2, -1);
    }

    @Test
    void namesWhatDoesNotFit() {
        assertThatThrownBy(() -> FRAME.withColumns(col("x").dropNulls()))
                .isInstanceOf(ComputeException.class)
                .hasMessageStartingWith("(drop_nulls (col \"x\")) has 5 values, and stands where there are 6");
        LazyFrame lazy = FRAME.lazy();
        assertThatThrownBy(() -> lazy.select(col("g").cumSum())).hasMessageContaining("(col \"g\") is str");
        assertThatThrownBy(() -> lazy.select(col("x").sum().shift())).hasMessageContaining("already reduced to one");
        assertThatThrownBy(() -> lazy.select(col("x").sum().over("h"))).hasMessageContaining("no column \"h\"");
        assertThatThrownBy(() -> lazy.select(col("x").rollingSumBy("g", "1d")))
                .hasMessageContaining("(col \"g\") is str");
        assertThatThrownBy(() -> lazy.select(col("x").rollingSumBy("t", "1d")))
                .hasMessageContaining("does not suit i32");
        assertThatThrownBy(() -> col("x").rollingSum(0)).isInstanceOf(InvalidQueryException.class);
    }

    @Test
    void keepsItsTypesOnNoRows() {
        DataFrame none = FRAME.head(0).select(col("x").cumMean().over("g"), col("t").max(), col("g").shift());
        assertThat(none.height()).isZero();
        assertThat(none.schema().dtypes()).containsExactly(DataType.FLOAT64, DataType.INT32, DataType.STRING);
    }

    @Test
    void partitionsByAndShiftsListsAndDictionaries() {
        Series lists = Series.of("l", DataType.list(DataType.INT32), List.of(1), null, List.of(), List.of(1));
        assertThat(lists.shift(-2).toList()).containsExactly(List.of(), List.of(1), null, null);
        assertThat(Series.of("d", DataType.dictionary(DataType.STRING), "a", "b")
                        .shift()
                        .toList())
                .containsExactly(null, "a");
        DataFrame frame = DataFrame.of(lists, longs(1, 2, 4, 8));
        assertThat(frame.select(col("x").cumSum().over("l")).column("x").toList())
                .containsExactly(1L, 2L, 4L, 9L);
        DataFrame windows = frame.groupByDynamic("x", DynamicGroups.every("8i").withPeriod("9i"), "l")
                .agg(len());
        assertThat(windows.column("l").toList()).containsExactly(List.of(1), List.of(1), null, List.of());
        assertThat(windows.column("len").toList()).containsExactly(2L, 1L, 1L, 1L);
    }
}
