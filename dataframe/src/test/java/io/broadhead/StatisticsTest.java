package io.broadhead;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.corr;
import static io.broadhead.expr.Exprs.cov;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.CumulativeOptions;
import io.broadhead.expr.DataType;
import io.broadhead.expr.DynamicGroups;
import io.broadhead.expr.Expr;
import io.broadhead.expr.FillStrategy;
import io.broadhead.expr.Interpolation;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.TimeUnit;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/// The aggregates beyond sums and extremes, on the inputs where careless formulas go wrong.
class StatisticsTest {
    private static final double INFINITY = Double.POSITIVE_INFINITY;

    @Test
    void anInfinityDecidesOnlyTheQuantilesThatGiveItWeight() {
        Series values = Series.ofDouble("x", INFINITY, 1, -INFINITY, 3, INFINITY);
        assertThat(DoubleStream.of(0, 0.125, 0.25, 0.375, 0.5, 0.625, 0.875, 1)
                        .map(q -> values.quantile(q, Interpolation.LINEAR).asDouble()))
                .containsExactly(-INFINITY, -INFINITY, 1.0, 2.0, 3.0, INFINITY, INFINITY, INFINITY);
        assertThat(Series.ofDouble("x", -INFINITY, INFINITY).median().asDouble())
                .isNaN();
    }

    @Test
    void aMedianLiesBetweenValuesWhoseSumOrDifferenceOverflows() {
        assertThat(Series.ofDouble("x", -Double.MAX_VALUE, Double.MAX_VALUE)
                        .median()
                        .asDouble())
                .isZero();
        assertThat(Series.ofDouble("x", 0x1p1023, 0x1.8p1023).median().asDouble())
                .isEqualTo(0x1.4p1023);
        assertThat(Series.ofLong("n", Long.MAX_VALUE, Long.MAX_VALUE).median().asDouble())
                .isEqualTo(0x1p63);
    }

    @Test
    void aFluentMedianTakesNaNAsTheGreatestValue() {
        Series values = Series.ofDouble("x", Double.NaN, 1, 2);
        assertThat(values.median().asDouble()).isEqualTo(2);
        assertThat(values.aggregate(Aggregation.MEDIAN).asDouble()).isEqualTo(1.5);
    }

    @Test
    void differencesOfUnsignedValuesDoNotWrap() {
        Series falling = Series.of("u", DataType.UINT64, 9, 5, 1);
        assertThat(falling.var().asDouble()).isEqualTo(16);
        assertThat(falling.quantile(0.25, Interpolation.LINEAR).asDouble()).isEqualTo(3);
        Series top = Series.of("u", DataType.UINT64, BigInteger.TWO.pow(63), 0);
        assertThat(top.median().asDouble()).isEqualTo(0x1p62);
        assertThat(top.std(0).asDouble()).isEqualTo(0x1p62);
        assertThat(top.argMax().asLong()).isZero();
        assertThatThrownBy(() -> falling.toFrame().select(col("u").min().sub(col("u").max())))
                .isInstanceOf(ComputeException.class)
                .hasMessageContaining("overflows u64");
    }

    /// The values are 0, 1, 2 and 3, equally often, above a base beside which their squares vanish.
    @Test
    void momentsLoseNoDigitsToAFarMean() {
        double[] values =
                IntStream.range(0, 200_000).mapToDouble(row -> 1e15 + row % 4).toArray();
        Row row = Series.ofDouble("x", values)
                .toFrame()
                .select(
                        col("x").var(0).alias("var"),
                        col("x").kurtosis().alias("kurtosis"),
                        cov("x", col("x").neg(), 0).alias("cov"),
                        corr("x", col("x").neg()).alias("corr"))
                .row(0);
        assertThat(row.getDouble("var")).isCloseTo(1.25, within(1e-10));
        assertThat(row.getDouble("kurtosis")).isCloseTo(-1.36, within(1e-10));
        assertThat(row.getDouble("cov")).isCloseTo(-1.25, within(1e-10));
        assertThat(row.getDouble("corr")).isCloseTo(-1, within(1e-10));
    }

    @Test
    void equalValuesHaveNoSpreadAndAnInfinityHasNoMoments() {
        assertThat(Series.ofDouble("x", 0.1, 0.1, 0.1).var().asDouble()).isZero();
        for (Series values : List.of(Series.ofDouble("x", 1, 2, INFINITY), Series.ofDouble("x", INFINITY, 1, 2))) {
            DataFrame frame = DataFrame.of(values, Series.ofLong("y", 1, 2, 3));
            assertThat(values.var().asDouble()).isNaN();
            assertThat(frame.select(cov("x", "y")).row(0).getDouble("x")).isNaN();
        }
    }

    @Test
    void aProductFailsOnlyIfItsTrueValueDoesNotFit() {
        assertThat(Series.ofLong("n", 1L << 62, 4, 0).product().asLong()).isZero();
        assertThat(Series.ofLong("n", 1L << 62, 2, -1).product().asLong()).isEqualTo(Long.MIN_VALUE);
        assertThatThrownBy(Series.ofLong("n", 1L << 62, 2)::product)
                .hasMessageContaining("(col \"n\")")
                .hasMessageContaining("overflows i64");
        assertThat(Series.ofDouble("x", 0x1p900, 0x1p900, 0x1p-1000).product().asDouble())
                .isEqualTo(0x1p800);
    }

    @Test
    void aRowThatAnAggregateDoesNotSeeNeverRaises() {
        Expr numbers = col("s").filter(col("s").ne("n/a")).cast(DataType.INT64);
        DataFrame result = Series.ofString("s", "15", "n/a", "40")
                .toFrame()
                .select(
                        numbers.sum().alias("sum"),
                        numbers.median().alias("median"),
                        numbers.last().alias("last"));
        assertThat(result.columns().stream().map(column -> column.get(0))).containsExactly(55L, 27.5, 40L);
    }

    @Test
    void aMeanOfTimesIsExactToTheTickAndRoundsDown() {
        LocalDateTime start = LocalDateTime.of(2200, 1, 1, 0, 0);
        Series times = Series.of(
                "t",
                DataType.timestamp(TimeUnit.NANOSECOND),
                start.plusNanos(1),
                null,
                start.plusNanos(2),
                start.plusNanos(8));
        assertThat(times.mean().value()).isEqualTo(start.plusNanos(3));
        assertThat(times.slice(1, 1).mean().value()).isNull();
        assertThat(Series.of("d", DataType.DATE, LocalDate.of(1969, 12, 30), LocalDate.of(1969, 12, 31))
                        .mean()
                        .value())
                .isEqualTo(LocalDateTime.of(1969, 12, 30, 12, 0));
        assertThatThrownBy(times::sum).hasMessageContaining("sum takes numbers");
    }

    @Test
    void durationsAddUpInGroupsAndWindows() {
        DataFrame frame = DataFrame.of(
                Series.ofLong("k", 1, 2, 1),
                Series.of(
                        "d", DataType.duration(TimeUnit.SECOND), Duration.ofSeconds(-5), null, Duration.ofSeconds(2)));
        DataFrame groups =
                frame.groupBy("k").agg(col("d").sum(), col("d").mean().alias("mean"));
        assertThat(groups.column("d").toList()).containsExactly(Duration.ofSeconds(-3), null);
        assertThat(groups.column("mean").toList()).containsExactly(Duration.ofSeconds(-2), null);
        assertThat(frame.select(col("d").sum().over("k")).column("d").toList())
                .containsExactly(Duration.ofSeconds(-3), null, Duration.ofSeconds(-3));
    }

    @Test
    void durationsHaveRunningAndRollingSums() {
        DataType seconds = DataType.duration(TimeUnit.SECOND);
        Series waits = Series.of("d", DataType.INT64, 5, null, 2, 1).cast(seconds);

        assertThat(waits.cumSum())
                .isEqualTo(Series.of("d", DataType.INT64, 5, null, 7, 8).cast(seconds));
        assertThat(waits.cumSum(CumulativeOptions.defaults().withStart(Duration.ofMinutes(1)))
                        .get(3))
                .isEqualTo(Duration.ofSeconds(68));
        assertThat(waits.rollingSum(2).toList()).containsExactly(null, null, null, Duration.ofSeconds(3));
        assertThat(waits.rollingSumBy(Series.ofInt("t", 1, 2, 3, 9), "3i"))
                .isEqualTo(Series.ofLong("d", 5, 5, 7, 1).cast(seconds));
        assertThatThrownBy(Series.ofLong("d", Long.MAX_VALUE, 1).cast(seconds)::cumSumWrapping)
                .hasMessageContaining("overflows");
    }

    @Test
    void aColumnOfTheNullTypeHasNoSumOrMean() {
        Series nothing = Series.of("x", DataType.NULL, null, null);

        assertThat(nothing.sum()).isEqualTo(Scalar.of(DataType.INT64, null));
        assertThat(nothing.mean()).isEqualTo(Scalar.of(DataType.FLOAT64, null));
        assertThat(nothing.median().value()).isNull();
    }

    @Test
    void aRefusalNamesTheFunctionAndAllThatItTakes() {
        Series text = Series.ofString("s", "a");

        assertThatThrownBy(text::sum).hasMessageStartingWith("sum takes numbers, Booleans or durations, but");
        assertThatThrownBy(text::mean)
                .hasMessageStartingWith("mean takes numbers, Booleans, dates, times or durations");
        assertThatThrownBy(text::cumSum).hasMessageStartingWith("cum_sum takes numbers, Booleans or durations");
        assertThatThrownBy(text::pctChange).hasMessageStartingWith("pct_change takes numbers or Booleans");
        assertThatThrownBy(() -> text.fillNullWith(FillStrategy.MEAN))
                .hasMessageStartingWith("the strategy mean takes");
    }

    @Test
    void aGroupsBestListsAreThoseOfItsSort() {
        DataFrame frame = DataFrame.of(
                Series.ofLong("k", 1, 1, 2, 1),
                Series.of("l", DataType.largeList(DataType.INT64), List.of(2), List.of(1, 9), null, List.of(2, 0)));

        DataFrame best =
                frame.groupBy("k").agg(col("l").topK(2), col("l").sort().head(1).alias("least"));

        assertThat(best.column("l").toList()).hasToString("[[[2, 0], [2]], [null]]");
        assertThat(best.column("least").toList()).hasToString("[[[1, 9]], [null]]");
    }

    @Test
    void listsAreCountedAndPickedWhole() {
        Series lists = Series.of(
                "l", DataType.list(DataType.FLOAT64), List.of(0.0), null, List.of(-0.0), List.of(), List.of(1.0, 2.0));
        assertThat(lists.nUnique().asLong()).isEqualTo(4);
        assertThat(lists.aggregate(Aggregation.COUNT_DISTINCT).asLong()).isEqualTo(3);
        assertThat(lists.last().value()).isEqualTo(List.of(1.0, 2.0));
        assertThat(lists.implode().value()).isEqualTo(lists.toList());
    }

    @Test
    void theSpreadAndProductOfTimesAreThoseOfTheirTicks() {
        Series days = Series.ofInt("d", 1, 3, 8).cast(DataType.DATE);
        Series spans = Series.ofLong("s", 1, 3, 8).cast(DataType.duration(TimeUnit.SECOND));
        Series stamps = Series.ofLong("n", 1, 3, 8)
                .add(1_700_000_000_000_000_000L)
                .cast(DataType.timestamp(TimeUnit.NANOSECOND));
        DataFrame frame = DataFrame.of(Series.ofLong("t", 0, 1, 2), stamps);

        assertThat(days.var().asDouble()).isEqualTo(13);
        assertThat(spans.std().asDouble()).isEqualTo(Math.sqrt(13));
        assertThat(spans.product().value()).isEqualTo(24L);
        assertThat(stamps.var().asDouble()).isEqualTo(13);
        assertThat(frame.groupBy(col("t").lt(2)).agg(col("n").var()).column("n").toList())
                .containsExactly(2.0, null);
        assertThat(frame.rolling("t", "2i").agg(col("n").var()).column("n").toList())
                .containsExactly(null, 2.0, 12.5);
        assertThat(frame.groupByDynamic("t", DynamicGroups.every("1i").withPeriod("2i"))
                        .agg(col("n").var())
                        .column("n")
                        .toList())
                .containsExactly(2.0, 12.5, null);
        assertThat(frame.select(col("n").implode().list().var()).item().asDouble())
                .isEqualTo(13);
    }
}
