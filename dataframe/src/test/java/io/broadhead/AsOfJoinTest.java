package io.broadhead;

import static io.broadhead.expr.DataType.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.expr.DataType;
import io.broadhead.expr.TimeUnit;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AsOfJoinTest {
    private static List<Object> matches(Series left, Series right, Join.AsOf join) {
        LazyFrame query = left.toFrame()
                .lazy()
                .join(
                        DataFrame.of(
                                right,
                                Series.ofInt(
                                        "row",
                                        IntStream.range(0, (int) right.length()).toArray())),
                        join);
        assertThat(LazyFrame.fromJson(query.toJson(), query.sources())).isEqualTo(query);
        return query.collect().column("row").toList();
    }

    @Test
    void eachDirectionSettlesTiesAsPromisedOnUnsortedInput() {
        Series left = Series.of("t", INT32, 12, 3, null, 10, 20);
        Series right = Series.of("t", INT64, 14, 10, null, 7, 10, 14);
        Join.AsOf join = Join.asOf("t");
        assertThat(matches(left, right, join)).containsExactly(4, null, null, 4, 5);
        assertThat(matches(left, right, join.forward())).containsExactly(0, 3, null, 1, null);
        assertThat(matches(left, right, join.nearest())).containsExactly(4, 3, null, 4, 5);
        assertThat(matches(left, right, join.nearest().allowExactMatches(false)))
                .containsExactly(4, 3, null, 3, 5);
        assertThat(matches(left, right, join.nearest().tolerance(2))).containsExactly(4, null, null, 4, null);
    }

    @Test
    void distancesAcrossTheWholeRangeDoNotWrap() {
        Series right = Series.ofLong("t", Long.MIN_VALUE, Long.MAX_VALUE);
        assertThat(matches(Series.ofLong("t", 0, -1), right, Join.asOf("t").nearest()))
                .containsExactly(1, 0);
        assertThat(matches(Series.ofLong("t", 5), right, Join.asOf("t").tolerance(10)))
                .containsExactly((Object) null);
    }

    @Test
    void nanMatchesNothing() {
        Series right = Series.ofDouble("t", Double.NaN, -0.0, 2.5);
        assertThat(matches(
                        Series.ofDouble("t", 0.0, Double.NaN, 3, 9),
                        right,
                        Join.asOf("t").nearest().tolerance(0.5)))
                .containsExactly(1, null, 2, null);
    }

    @Test
    void aDurationCountsAcrossUnits() {
        LocalDateTime noon = LocalDateTime.of(2024, 1, 1, 12, 0);
        Series left = Series.of("t", timestamp(TimeUnit.SECOND), noon.plusSeconds(2), noon.plusSeconds(3));
        Series right = Series.of("t", timestamp(TimeUnit.MILLISECOND), noon.plusNanos(500_000_000));
        assertThat(matches(left, right, Join.asOf("t").tolerance(Duration.ofMillis(1500))))
                .containsExactly(0, null);
    }

    @Test
    void onlyRowsWithTheSameKeysMatch() {
        DataFrame trades = DataFrame.of(Series.ofString("s", "a", "b", null, "c"), Series.ofLong("t", 5, 5, 5, 5));
        DataFrame quotes = DataFrame.of(
                Series.ofString("s", "b", "a", null, "a"),
                Series.ofLong("t", 1, 4, 5, 2),
                Series.ofInt("bid", 10, 20, 30, 40));
        assertThat(JoinTest.text(trades.join(quotes, Join.asOf("t").by("s"))))
                .isEqualTo("a 5 20; b 5 10; null 5 null; c 5 null");
    }

    @Test
    void timesOfDayAndDurationsAreTimesToo() {
        Join.AsOf join = Join.asOf("t").tolerance(Duration.ofSeconds(1));
        Series values = Series.ofLong("v", 1, 2);
        DataFrame clock = DataFrame.of(
                Series.of("t", DataType.time(TimeUnit.SECOND), LocalTime.NOON, LocalTime.NOON.plusSeconds(2)));
        DataFrame ticks = DataFrame.of(
                Series.of(
                        "t",
                        DataType.time(TimeUnit.NANOSECOND),
                        LocalTime.NOON.minusSeconds(1),
                        LocalTime.NOON.plusNanos(1)),
                values);
        assertThat(clock.join(ticks, join).column("v").toList()).containsExactly(1L, null);
        DataFrame laps =
                DataFrame.of(Series.of("t", DataType.duration(TimeUnit.SECOND), Duration.ZERO, Duration.ofSeconds(2)));
        DataFrame marks = DataFrame.of(
                Series.of("t", DataType.duration(TimeUnit.MILLISECOND), Duration.ofSeconds(-1), Duration.ofMillis(1)),
                values);
        assertThat(laps.join(marks, join).column("v").toList()).containsExactly(1L, null);
    }
}
