package io.broadhead.property.device;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.len;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.DataFrame;
import io.broadhead.LazyFrame;
import io.broadhead.Series;
import io.broadhead.expr.Closed;
import io.broadhead.expr.DataType;
import io.broadhead.expr.DynamicGroups;
import io.broadhead.expr.Expr;
import io.broadhead.expr.RollingGroups;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.TimeWindow;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.window.Sample;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.BeforeProperty;

/// Windows of time, beside rows and on a grid.
class DeviceTimeGroupsTest {
    private static final Expr X = col("x");
    private static final List<Expr> SLIDING = List.of(
            len(),
            X.sum(),
            X.max().alias("max"),
            X.first().alias("first"),
            X.last().alias("last"));

    @BeforeProperty
    void needsADevice() {
        Parity.assumeADevice();
    }

    private static LazyFrame rows(Dice dice, DataType time, IntFunction<Object> times) {
        int spread = dice.pick(List.of(3, 40, 2000));
        return new Sample(dice, dice.pick(List.of(1, 5, 40, 300)))
                .with("g", DataType.INT8, true, 3)
                .with("t", time, () -> times.apply(dice.between(-spread, spread)))
                .with("x", DataType.INT64, () -> dice.between(0, 99))
                .frame()
                .lazy();
    }

    private static Closed anyEnds(Dice dice) {
        return dice.pick(List.of(Closed.values()));
    }

    /// The first aggregates slide, and the second sees a list of each window's rows.
    private static List<Expr> anyAggregates(Dice dice) {
        return dice.oneIn(2) ? SLIDING : List.of(X.filter(X.gt(20)).sum(), len());
    }

    @Property(tries = 40)
    void gridsAgree(@ForAll Random random) {
        Dice dice = new Dice(random);
        DynamicGroups grid = new DynamicGroups(
                dice.pick(List.of(3, 5, 11)) + "i",
                dice.pick(List.of(2, 5, 19)) + "i",
                dice.pick(List.of(0, 1, -4, 30)) + "i",
                anyEnds(dice),
                DynamicGroups.Label.DATAPOINT,
                true,
                dice.oneIn(4));
        Parity.agree(rows(dice, DataType.INT64, time -> time)
                .groupByDynamic("t", grid, "g")
                .agg(anyAggregates(dice)));
    }

    @Property(tries = 25)
    void periodsBesideRowsAgree(@ForAll Random random) {
        Dice dice = new Dice(random);
        long base = dice.pick(List.of(0L, Long.MAX_VALUE - 2000, Long.MIN_VALUE + 2000));
        RollingGroups periods = new RollingGroups(
                dice.pick(List.of(1, 9, 500)) + "i",
                dice.oneIn(2) ? null : dice.pick(List.of(-300, -2, 0, 4)) + "i",
                anyEnds(dice));
        Parity.agree(rows(dice, DataType.INT64, time -> base + time)
                .rolling("t", periods, "g")
                .agg(anyAggregates(dice)));
    }

    @Property(tries = 10)
    void windowsAroundAChangeOfTheClocksAgree(@ForAll Random random) {
        Dice dice = new Dice(random);
        Instant change = Instant.parse(dice.pick(List.of("2024-03-31T01:00:00Z", "2023-10-29T01:00:00Z")));
        LazyFrame rows = rows(
                dice,
                DataType.timestamp(TimeUnit.MILLISECOND, "Europe/Berlin"),
                time -> change.plusSeconds(1800L * time));
        Parity.agree(rows.select(
                X.rollingSumBy("t", TimeWindow.of("1d").withClosed(anyEnds(dice)))
                        .alias("day"),
                X.rollingSumBy("t", TimeWindow.of("1mo").withClosed(anyEnds(dice)))
                        .alias("month")));
        Parity.agree(rows.rolling("t", new RollingGroups("1d", "-3h", anyEnds(dice)), "g")
                .agg(SLIDING));
        Parity.agree(rows.groupByDynamic(
                        "t", DynamicGroups.every("2h").withPeriod("5h").withBoundaries(true), "g")
                .agg(SLIDING));
    }

    /// Sao Paulo's clocks skipped a midnight, and went back at another.
    @Property(tries = 12)
    void periodsOfTheCalendarAgree(@ForAll Random random) {
        Dice dice = new Dice(random);
        Instant change = Instant.parse(dice.pick(List.of("2017-10-15T03:00:00Z", "2018-02-18T02:00:00Z")));
        DataType type = DataType.timestamp(TimeUnit.MILLISECOND, "America/Sao_Paulo");
        DynamicGroups periods = DynamicGroups.every(dice.pick(List.of("1d", "1d", "3d", "1w", "1mo")))
                .withBoundaries(true);
        Parity.agree(rows(dice, type, time -> change.plusSeconds(3600L * time))
                .groupByDynamic("t", periods, "g")
                .agg(anyAggregates(dice)));
    }

    /// St John's went back from 00:01 to 23:01, so the second time is past the end of the day that its clock shows.
    @Example
    void aDayThatReturnsComesOutAsOnTheCpu() {
        Instant change = Instant.parse("2006-10-29T02:31:00Z");
        LazyFrame days = DataFrame.of(
                        Series.of(
                                "t",
                                DataType.timestamp(TimeUnit.MILLISECOND, "America/St_Johns"),
                                change.minusSeconds(7200),
                                change.plusSeconds(600)),
                        Series.ofLong("x", 1, 2))
                .lazy()
                .groupByDynamic("t", DynamicGroups.every("1d").withBoundaries(true))
                .agg(X.sum());
        assertThat(Parity.refusals(days)).isEmpty();
        assertThat(days.collect(Parity.GPU)).isEqualTo(days.collect(Broadhead.CPU));
        assertThat(days.collect(Parity.GPU).column("x").toList()).isEqualTo(List.of(1L, 2L));
    }

    @Example
    void monthsAreLeftToTheCpuOnlyWhereTheyOverlap() {
        LazyFrame days = rows(new Dice(new Random(1)), DataType.DATE, LocalDate::ofEpochDay);
        DynamicGroups monthly = DynamicGroups.every("1mo").withBoundaries(true);
        Parity.agree(days.groupByDynamic("t", monthly).agg(SLIDING));
        LazyFrame months = days.groupByDynamic("t", monthly.withPeriod("2mo")).agg(SLIDING);
        assertThat(Parity.refusals(months)).anyMatch(line -> line.endsWith("a grid of \"1mo\" follows the calendar"));
    }
}
