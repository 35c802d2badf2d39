package io.broadhead;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.intRange;
import static io.broadhead.expr.Exprs.len;
import static io.broadhead.expr.Exprs.lit;
import static io.broadhead.expr.Exprs.repeat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Decay;
import io.broadhead.expr.DistinctOrder;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.FillStrategy;
import io.broadhead.expr.Interpolation;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.SortOrder;
import io.broadhead.expr.TimeUnit;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class WholeColumnTest {
    private static final Series GAPPY =
            Series.of("x", DataType.FLOAT64, null, 1.0, null, 4.0, 2.0, null, null, 8.0, null);
    private static final DataFrame FRAME =
            DataFrame.of(Series.ofString("g", "a", "b", "a", "a"), Series.ofLong("x", 10, 20, 30, 40));
    private static final Expr X = col("x");

    private static List<@Nullable Object> values(Expr expr) {
        return FRAME.select(expr).columns().getFirst().toList();
    }

    private static void assertNear(Series actual, double... expected) {
        assertThat(actual.dropNulls().toDoubleArray()).containsExactly(expected, within(1e-12));
    }

    @Test
    void weightedStatisticsAreThoseThatPolarsGives() {
        Decay decay = Decay.alpha(0.3);
        assertNear(GAPPY.ewmMean(decay), 1, 3.0134228187919465, 2.5173764072442486, 5.741028805543911);
        assertNear(GAPPY.ewmMean(decay.withAdjust(false)), 1, 2.1392405063291138, 2.09746835443038, 4.851371143965196);
        assertNear(GAPPY.ewmVar(decay), 4.5, 2.066830332787779, 13.25483271275907);
        assertNear(GAPPY.ewmVar(decay.withAdjust(false)), 4.5, 2.2862682245889765, 13.85842375980279);
        assertNear(
                GAPPY.ewmVar(decay.withIgnoreNulls(true), true),
                0,
                2.179930795847751,
                1.3296219845290969,
                8.256077806900748);
        assertThat(GAPPY.entropy().asDouble()).isCloseTo(1.1369165918330009, within(1e-12));
        assertThat(List.of(Decay.span(3), Decay.com(1), Decay.halfLife(1))).containsOnly(Decay.alpha(0.5));
    }

    @Test
    void aNanStaysInItsPartition() {
        DataFrame frame = DataFrame.of(Series.ofDouble("x", Double.NaN, 2), Series.ofInt("t", 1, 2));

        assertThat(frame.select(X.ewmMeanBy("t", "1i").over("t")).column("x").toList())
                .containsExactly(Double.NaN, 2.0);
    }

    @Test
    void kernelsCarryTheirStateFromBatchToBatch() {
        Series ramp = Series.intRange("x", 0, 100_000, 1);
        Series sparse = ramp.pipe(x -> Exprs.when(x.mod(3_000).eq(0)).then(x).otherwise(null));

        assertThat(sparse.interpolate().sub(ramp).abs().max().asDouble()).isLessThan(1e-9);
        assertThat(sparse.interpolate().nullCount()).isEqualTo(999);
        assertThat(sparse.cumMax()).isEqualTo(sparse);
        assertThat(ramp.reverse().cumMax().unique().toList()).containsExactly(99_999L);
        assertThat(ramp.var().asDouble()).isCloseTo(100_000.0 * 100_001 / 12, within(1e-3));
        assertThat(sparse.forwardFill()).isEqualTo(ramp.sub(ramp.mod(3_000)));
        // The mean of a ramp comes to lag it by the centre of mass.
        assertThat(ramp.sub(ramp.ewmMean(Decay.com(9)))
                        .slice(1_000, 99_000)
                        .sub(9)
                        .abs()
                        .max()
                        .asDouble())
                .isLessThan(1e-8);
        assertThat(ramp.reverse().inversePermutation().cast(DataType.INT64)).isEqualTo(ramp.reverse());
        assertThat(ramp.shuffle(1).sort()).isEqualTo(ramp);
    }

    @Test
    void indicesAndAdditionsMayHaveAnyLength() {
        assertThat(values(X.gather(0, -1))).containsExactly(10L, 40L);
        assertThat(values(X.gather(Series.ofInt("i", 1, 1, 1, 1, 0)))).containsExactly(20L, 20L, 20L, 20L, 10L);
        assertThat(values(X.append(Series.ofDouble("y", 0.5)).append(null)))
                .containsExactly(10.0, 20.0, 30.0, 40.0, 0.5, null);
        assertThat(values(X.head(1).append(X.sum()).extendConstant(0, 2))).containsExactly(10L, 100L, 0L, 0L);
        assertThat(values(col("g").get(X.argMin().add(1)))).containsExactly("b");
        assertThat(values(X.replaceWithMask(X.gt(25), Series.ofLong("r", 1, 2, 3))))
                .containsExactly(10L, 20L, 1L, 2L);
        assertThat(Series.ofLong("a").append(Series.ofInt("b", 7)).toList()).containsExactly(7L);
        assertThat(Series.repeat("r", "no", 2).toList()).containsExactly("no", "no");
        assertThat(Series.intRange("r", 5, -1, -3).toList()).containsExactly(5L, 2L);
    }

    @Test
    void rowsThatAnExpressionMakesReachNoOtherColumn() {
        Expr steps = intRange(1, len().add(1));

        assertThat(FRAME.withColumns(steps.over("g").alias("n"), X.sum().alias("all")))
                .isEqualTo(FRAME.withColumns(
                        lit(Series.ofLong("n", 1, 1, 2, 3)), lit(100L).alias("all")));
        assertThat(FRAME.filter(steps.gt(3))).isEqualTo(FRAME.tail(1));
        assertThat(FRAME.sort(Exprs.desc(steps))).isEqualTo(FRAME.reverse());
        assertThat(FRAME.groupBy("g")
                        .agg(repeat(1, 5).sum(), len(), X.mean())
                        .rows()
                        .getLast()
                        .toString())
                .isEqualTo(DataFrame.of(
                                Series.ofString("g", "b"),
                                Series.ofLong("literal", 5),
                                Series.ofLong("len", 1),
                                Series.ofDouble("x", 20))
                        .row(0)
                        .toString());
        assertThat(FRAME.head(0).select(repeat(1, 5).sum(), len()).row(0).getLong("len"))
                .isZero();
        assertThat(FRAME.head(0).groupBy("g").agg(repeat(1, 5)).height()).isZero();
    }

    @Test
    void manyAppendsPlanInTime() {
        Expr all = X;
        for (int i = 0; i < 12; i++) {
            all = all.append(i);
        }
        assertThat(values(all.sum())).containsExactly(166L);
    }

    @Test
    void binsAreNamedByTheirEdges() {
        Series x = Series.of("x", DataType.FLOAT64, 0.0, 1e-7, 5.0, Double.NaN, null);

        assertThat(x.cut(0, 1e-7).toList())
                .containsExactly("(-inf, 0]", "(0, 0.0000001]", "(0.0000001, inf]", null, null);
        assertThat(x.cut(0).dtype()).isEqualTo(DataType.dictionary(DataType.STRING));
        assertThat(Series.ofLong("x", 1, 2, 4, 9).qcut(2).toList())
                .containsExactly("(-inf, 3]", "(-inf, 3]", "(3, inf]", "(3, inf]");
        assertThat(Series.intRange("x", 0, 1_000, 1).hist(250).unique().toList())
                .containsExactly(4L);
    }

    @Test
    void encodingChangesOnlyTheType() {
        Series x = Series.ofString("x", "b", "b", null, "a");

        assertThat(x.dictionaryEncode().dtype()).isEqualTo(DataType.dictionary(DataType.STRING));
        assertThat(x.runEndEncode().dtype()).isEqualTo(DataType.runEnds(DataType.STRING, DataType.INT32));
        assertThat(List.of(
                        x.dictionaryEncode().dictionaryDecode(),
                        x.runEndEncode().runEndDecode()))
                .containsOnly(x);
        assertThat(x.dictionaryEncode().gather(3, 0).dtype()).isEqualTo(DataType.dictionary(DataType.STRING));
        assertThat(x.valueCounts(DistinctOrder.SORTED).column("x").toList()).containsExactly("a", "b", null);
        assertThat(x.reverse().valueCounts(DistinctOrder.FREQUENCY).column("x").toList())
                .containsExactly("b", "a", null);
    }

    @Test
    void dummiesTakeTheirColumnsPlace() {
        DataFrame frame = DataFrame.of(Series.ofString("c", "red", null, "blue"), Series.ofLong("n", 1, 2, 3));

        assertThat(frame.toDummies("c").schema().names()).containsExactly("c_blue", "c_red", "c_null", "n");
        assertThat(frame.toDummies("c").column("c_null")).isEqualTo(Series.of("c_null", DataType.UINT8, 0, 1, 0));
        assertThat(frame.toDummies(Exprs.string(), ":", true).schema().names())
                .containsExactly("c:blue", "c:null", "n");
    }

    @Test
    void timesHaveDifferencesAndExactQuantiles() {
        Instant start = Instant.parse("2024-03-01T00:00:00.000000001Z");
        Series times = Series.of("t", DataType.timestamp(TimeUnit.NANOSECOND, "UTC"), start, start.plusNanos(10));
        Series days = Series.of("d", DataType.DATE, LocalDate.of(2024, 2, 28), LocalDate.of(2024, 3, 2));

        assertThat(times.diff().toList()).containsExactly(null, Duration.ofNanos(10));
        assertThat(days.diff().toList()).containsExactly(null, Duration.ofDays(3));
        assertThat(times.quantile(0.75, Interpolation.LINEAR).value()).isEqualTo(start.plusNanos(7));
        assertThat(days.median().value()).isEqualTo(LocalDateTime.of(2024, 2, 29, 12, 0));
    }

    @Test
    void longDecimalsAreNumbers() {
        Series x = Series.of("x", DataType.decimal256(50, 1), 1, null, 5, 9);

        assertThat(x.cut(new double[] {4}, List.of("low", "high"), false).toList())
                .containsExactly("low", null, "high", "high");
        assertThat(x.winsorize(0.5, 1).cast(DataType.INT64).toList()).containsExactly(5L, null, 5L, 9L);
        assertThat(x.interpolate().toList()).containsExactly(1.0, 3.0, 5.0, 9.0);
        assertThat(Series.of("y", DataType.INT64, 0, null, 8, 0)
                        .interpolateBy(x.fillNull(2))
                        .toList())
                .containsExactly(0.0, 2.0, 8.0, 0.0);
        assertThat(x.ewmMean(Decay.alpha(1)).toList()).containsExactly(1.0, null, 5.0, 9.0);
        assertThat(x.dot(x).value()).isEqualTo(new BigDecimal("107.00"));
    }

    @Test
    void stringsJoin() {
        assertThat(Series.ofString("s", "a", null, "b").str().join("-").toList())
                .containsExactly("a-b");
    }

    @Test
    void mistakesFailAtPlanning() {
        Map.of(
                        col("g").ewmMean(Decay.span(2)), "ewm_mean takes numbers or Booleans, but (col \"g\") is str",
                        X.gather(col("g")), "gather takes integers, but (col \"g\") is str",
                        X.cut(2, 1), "the breaks of cut must increase, but are [2.0, 1.0]",
                        X.cut(new double[] {1}, List.of("low"), false), "cut has 2 bins, but 1 labels",
                        X.winsorize(0.9, 0.1), "winsorize needs a lower limit no greater than its upper",
                        intRange(0, X), "int_range takes a single value, but (col \"x\") has many",
                        X.quantileValue(0.5, Interpolation.LINEAR), "quantile_value picks a value",
                        X.ewmMeanBy("x", "1d"), "1d",
                        col("g").fillNullWith(FillStrategy.ZERO), "the strategy zero takes numbers or Booleans",
                        X.sum().rleId(), "rle_id takes many values")
                .forEach((expr, message) -> assertThatThrownBy(
                                () -> FRAME.lazy().select(expr).schema())
                        .isInstanceOf(InvalidQueryException.class)
                        .hasMessageContaining(message));
        assertThatThrownBy(
                        () -> FRAME.lazy().rolling("x", "2i").agg(X.append(1)).schema())
                .hasMessageContaining("makes rows");
    }

    @Test
    void failuresNameTheirCause() {
        Map.of(
                        X.take(-1), "got the index -1 for 4 rows",
                        X.get(1).over("g"), "got the index 1 for 1 rows",
                        X.scatter(X, 3), "(scatter (col \"x\") (col \"x\") (max_index 3)) got the index 10 for 4 rows",
                        X.item(), "item takes a single value, but got 4",
                        X.sample(5), "cannot sample 5 of 4 rows",
                        X.pivotWider("g", List.of("a")), "more than one value for the key \"a\"",
                        X.pivotWider("g", List.of("a"), true, true), "the key \"b\", which is not among [\"a\"]")
                .forEach((expr, message) -> assertThatThrownBy(() -> FRAME.select(expr))
                        .isInstanceOf(ComputeException.class)
                        .hasMessageContaining(message));
        assertThatThrownBy(() -> FRAME.select(intRange(0, Long.MAX_VALUE))).isInstanceOf(LimitException.class);
    }

    @Test
    void anIndexOutOfRangeIsNamedWithItsRow() {
        Series indices = Series.ofLong("i", 0, 1, 0, 0, 0, 9);
        Expr tens = X.floorDiv(10);
        Map.of(
                        X.take(tens), "index 4 for 4 rows, at row 3",
                        X.gather(tens.floorDiv(4).mul(7)).over("g"), "index 7 for 3 rows, at row 2",
                        X.gather(indices), "index 9 for 4 rows, at row 5",
                        X.take(tens.filter(X.gt(20))), "index 4 for 4 rows, at row 1",
                        X.take(tens.reverse()), "index 4 for 4 rows, at row 0",
                        Exprs.lit(indices).take(intRange(4, 8)), "index 6 for 6 rows, at row 2",
                        X.scatter(tens, 2), "index 3 for 3 rows, at row 2")
                .forEach((expr, message) ->
                        assertThatThrownBy(() -> FRAME.select(expr)).hasMessageEndingWith(message));
    }

    @Test
    void aWrongTypeIsRefusedInTheNameOfTheFunctionThatWasCalled() {
        Expr text = col("g");
        Expr lists = Exprs.concatList("x");
        assertThatThrownBy(() -> values(X.shift(1, "none")))
                .hasMessage("shift takes values of one kind, but (col \"x\") is i64 and (str \"none\") is str");
        Map.ofEntries(
                        Map.entry(X.append(text), "append"),
                        Map.entry(X.extendConstant("a", 1), "extend_constant"),
                        Map.entry(X.replaceWithMask(X.gt(0), text), "replace_with_mask"),
                        Map.entry(X.indexOf("a"), "index_of"),
                        Map.entry(X.list().flatten(), "list_flatten"),
                        Map.entry(text.diff(), "diff"),
                        Map.entry(text.rollingStd(2), "rolling_std"),
                        Map.entry(text.approximateMedian(), "approximate_median"),
                        Map.entry(lists.cumMin(), "cum_min"),
                        Map.entry(lists.nanMax(), "nan_max"))
                .forEach((expr, function) -> assertThatThrownBy(() -> values(expr))
                        .isInstanceOf(InvalidQueryException.class)
                        .hasMessageStartingWith(function + " takes "));
    }

    @Test
    void normalScoresComeInSinglePrecision() {
        // The quartiles of the standard normal distribution.
        assertThat(Series.ofLong("x", 5, 3)
                        .rankNormal(SortOrder.ASCENDING, true)
                        .toList())
                .containsExactly(0.67448974f, -0.67448974f);
    }
}
