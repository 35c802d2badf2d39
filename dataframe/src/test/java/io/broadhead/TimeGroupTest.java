package io.broadhead;

import static io.broadhead.expr.Exprs.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.DataType;
import io.broadhead.expr.DynamicGroups;
import io.broadhead.expr.Expr;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.TimeUnit;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TimeGroupTest {
    private static final Expr TOTAL = col("x").sum();

    private static Instant at(String text) {
        return OffsetDateTime.parse(text).toInstant();
    }

    /// Rows at these times, whose `x` are 1, 10, 100 and so on.
    private static DataFrame frame(String zone, String... times) {
        return DataFrame.of(
                Series.of(
                        "t",
                        DataType.timestamp(TimeUnit.MICROSECOND, zone),
                        Stream.of(times).map(TimeGroupTest::at).toList()),
                Series.ofLong(
                        "x",
                        LongStream.iterate(1, x -> 10 * x).limit(times.length).toArray()));
    }

    @Test
    void eachPassOfARepeatedHourIsItsOwnPeriod() {
        DataFrame frame = frame("Europe/Berlin", "2023-10-29T00:40Z", "2023-10-29T01:40Z");
        List<Instant> starts = List.of(at("2023-10-29T02:00+02:00"), at("2023-10-29T02:00+01:00"));
        assertThat(frame.column("t").dt().truncate("1h").toList()).isEqualTo(starts);
        assertThat(frame.groupByDynamic("t", "1h").agg(TOTAL).column("t").toList())
                .isEqualTo(starts);
    }

    @Test
    void aWindowWhoseEndTheClocksSkipEndsWhenTheyJump() {
        DataFrame windows = frame("Europe/Berlin", "2024-03-30T02:15+01:00")
                .groupByDynamic("t", DynamicGroups.every("1h").withPeriod("1d").withBoundaries(true))
                .agg(TOTAL);
        assertThat(windows.column("t").toList()).containsExactly(at("2024-03-30T02:00+01:00"));
        assertThat(windows.column("_upper_boundary").toList()).containsExactly(at("2024-03-31T03:00+02:00"));
        assertThat(windows.column("x").toList()).containsExactly(1L);
    }

    @Test
    void hoursStartOnTheWallClockOfAHalfHourZone() {
        DataFrame hours = frame(
                        "Asia/Kolkata", "2024-01-01T10:59+05:30", "2024-01-01T11:00+05:30", "2024-01-01T10:00+05:30")
                .groupByDynamic("t", "1h")
                .agg(TOTAL);
        assertThat(hours.column("t").toList())
                .containsExactly(at("2024-01-01T10:00+05:30"), at("2024-01-01T11:00+05:30"));
        assertThat(hours.column("x").toList()).containsExactly(101L, 10L);
    }

    @Test
    void aDayWithNoMidnightLeavesTheNextOnesAtTheirs() {
        DataFrame frame = frame("America/Sao_Paulo", "2018-11-04T12:00-02:00", "2018-11-05T00:30-02:00");
        for (boolean boundaries : List.of(false, true)) {
            DataFrame days = frame.groupByDynamic("t", DynamicGroups.every("1d").withBoundaries(boundaries))
                    .agg(TOTAL);
            assertThat(days.column("t").toList())
                    .containsExactly(at("2018-11-04T01:00-02:00"), at("2018-11-05T00:00-02:00"));
            assertThat(days.column("x").toList()).containsExactly(1L, 10L);
        }
    }

    @Test
    void timesBefore1970RoundDown() {
        assertThat(frame("UTC", "1969-12-31T23:59:59.5Z")
                        .groupByDynamic("t", "1m")
                        .agg(TOTAL)
                        .column("t")
                        .toList())
                .containsExactly(at("1969-12-31T23:59Z"));
        DataFrame indices = DataFrame.of(Series.ofInt("t", -1, 0, -3), Series.ofLong("x", 1, 10, 100));
        assertThat(indices.groupByDynamic("t", "3i").agg(TOTAL))
                .isEqualTo(DataFrame.of(Series.ofInt("t", -3, 0), Series.ofLong("x", 101, 10)));
    }

    @Test
    void aRollingDayFollowsTheWallClockAnd24HoursDoNot() {
        DataFrame frame = frame("Europe/Berlin", "2024-03-30T11:30+01:00", "2024-03-31T12:00+02:00");
        assertThat(frame.rolling("t", "1d").agg(TOTAL).column("x").toList()).containsExactly(1L, 10L);
        assertThat(frame.rolling("t", "24h").agg(TOTAL).column("x").toList()).containsExactly(1L, 11L);
    }

    @Test
    void anExpressionThatRaisesNeverSeesARowThatIsInNoWindow() {
        DataFrame frame = DataFrame.of(
                Series.of("t", DataType.INT32, 0, 3, null, 4), Series.ofString("s", "1", "gap", "no time", "20"));
        Expr total = col("s").cast(DataType.INT64).sum();
        assertThat(frame.groupByDynamic("t", DynamicGroups.every("4i").withPeriod("2i"))
                        .agg(total)
                        .column("s")
                        .toList())
                .containsExactly(1L, 20L);
        DataFrame timed = frame.filter(col("s").ne("gap"));
        assertThat(timed.groupByDynamic("t", "4i").agg(total).column("s").toList())
                .containsExactly(1L, 20L);
        assertThat(timed.rolling("t", "9i").agg(total).column("s").toList()).containsExactly(1L, null, 21L);
    }

    @Test
    void aMedianThatSkipsNansDoesSoWhetherOrNotTimesAreSorted() {
        DataFrame frame =
                DataFrame.of(Series.ofInt("t", 0, 1, 2, 9), Series.ofDouble("x", 1, Double.NaN, 2, Double.NaN));
        Expr median = Expr.parse("(median (col \"x\") (skip_nans true))");
        for (DataFrame rows : List.of(frame, frame.reverse())) {
            assertThat(rows.groupByDynamic("t", "9i").agg(median).column("x").toList())
                    .containsExactly(1.5, null);
        }
    }

    @Test
    void namesWhatDoesNotFit() {
        LazyFrame frame = frame("UTC", "2024-01-01T00:00Z").lazy();
        assertThatThrownBy(() -> frame.groupByDynamic("t", "0h").agg(TOTAL))
                .isInstanceOf(InvalidQueryException.class)
                .hasMessageContaining("must be positive");
        assertThatThrownBy(() -> frame.groupByDynamic("x", "1h").agg(TOTAL)).hasMessageContaining("does not suit i64");
        assertThatThrownBy(() -> frame.rolling("t", "an hour").agg(TOTAL))
                .hasMessageContaining("\"an hour\" is not a duration");
        assertThatThrownBy(() -> frame.rolling("t", "1h").agg(col("t").max()))
                .isInstanceOf(InvalidQueryException.class)
                .hasMessageContaining("\"t\"");
    }
}
