package io.broadhead.property.device;

import static io.broadhead.expr.Exprs.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.DataFrame;
import io.broadhead.Device;
import io.broadhead.Join;
import io.broadhead.LazyFrame;
import io.broadhead.Profile;
import io.broadhead.QueryOptions;
import io.broadhead.Series;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.generate.EveryType;
import io.broadhead.property.generate.Types;
import io.broadhead.property.run.Agreement;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.run.Outcome;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.BeforeProperty;
import net.jqwik.api.statistics.StatisticsReport;
import net.jqwik.api.statistics.StatisticsReport.StatisticsReportMode;

/// Joins give the CPU's rows. Those on keys also give its order where none is promised.
@StatisticsReport(StatisticsReportMode.OFF)
class DeviceJoinsTest {
    private static final List<DataType> THREE_NUMBERS = List.of(DataType.INT8, DataType.INT64, DataType.INT64);

    @BeforeProperty
    void needsADevice() {
        Parity.assumeADevice();
    }

    private static Join sometimesOrdered(Join join, Dice dice) {
        return dice.oneIn(2) ? join.maintainOrder() : join;
    }

    @Property(tries = 30)
    void keysOfEveryFlatTypeAgree(@ForAll Random random) {
        Dice dice = new Dice(random);
        int count = dice.pick(List.of(1, 1, 1, 2, 3));
        JoinInputs inputs = JoinInputs.draw(
                dice.several(count, count, () -> dice.oneIn(2) ? Types.any(dice) : EveryType.of(0, dice)), dice);
        Expr[] keys = IntStream.range(0, count).mapToObj(i -> col("c" + i)).toArray(Expr[]::new);
        for (Join kind : JoinInputs.KINDS) {
            Parity.agree(inputs.pairs(sometimesOrdered(kind.on(keys), dice)));
        }
    }

    @Property(tries = 10)
    void columnsOfEveryTypeAreCarriedAndKeysAreFilled(@ForAll Random random) {
        Dice dice = new Dice(random);
        JoinInputs inputs = JoinInputs.draw(
                List.of(DataType.STRING, EveryType.of(2, dice), EveryType.of(2, dice), EveryType.of(0, dice)), dice);
        for (Join kind : JoinInputs.KINDS) {
            Parity.agree(inputs.left().join(inputs.right(), sometimesOrdered(kind.on("c0"), dice)));
        }
    }

    @Property(tries = 10)
    void keysOfTwoTypesMeet(@ForAll Random random) {
        Dice dice = new Dice(random);
        JoinInputs drawn = JoinInputs.draw(List.of(DataType.INT8, DataType.STRING), dice);
        DataFrame right = drawn.right()
                .withColumns(
                        col("c0").cast(DataType.INT64).abs().cast(DataType.UINT32),
                        col("c1").cast(DataType.dictionary(DataType.STRING)))
                .collect(Broadhead.CPU);
        JoinInputs inputs = new JoinInputs(drawn.left(), right.lazy());
        for (Join kind : JoinInputs.KINDS) {
            Parity.agree(inputs.pairs(kind.on("c0", "c1")));
        }
    }

    @Property(tries = 12)
    void conditionsBesideKeysAgree(@ForAll Random random) {
        Dice dice = new Dice(random);
        JoinInputs inputs = JoinInputs.draw(THREE_NUMBERS, dice);
        for (Join kind : JoinInputs.KINDS) {
            Parity.agree(inputs.pairs(
                    sometimesOrdered(kind.on("c0").where(col("c1").lt(col("c2_right"))), dice)));
        }
    }

    @Property(tries = 8)
    void joinsWithNoKeysAgree(@ForAll Random random) {
        Dice dice = new Dice(random);
        JoinInputs inputs = JoinInputs.draw(THREE_NUMBERS, dice);
        Parity.agree(inputs.pairs(sometimesOrdered(Join.cross(), dice)));
        for (Join kind : JoinInputs.KINDS) {
            Parity.agree(inputs.pairs(sometimesOrdered(kind.where(col("c1").eqMissing(col("c1_right"))), dice)));
        }
    }

    @Property(tries = 12)
    void inequalitiesAgree(@ForAll Random random) {
        Dice dice = new Dice(random);
        Map.Entry<DataType, Expr> drawn = dice.pick(List.of(
                Map.entry(DataType.INT64, col("c0").lt(col("c0_right"))),
                Map.entry(
                        DataType.FLOAT64,
                        col("c0").ge(col("c0_right")).and(col("c0").le(col("c1_right")))),
                Map.entry(
                        DataType.STRING,
                        col("c0").lt(col("c0_right")).and(col("c1").gt(col("c0_right"))))));
        JoinInputs inputs = JoinInputs.draw(List.of(drawn.getKey(), drawn.getKey()), dice);
        Expr condition = drawn.getValue();
        for (Join kind : JoinInputs.KINDS) {
            LazyFrame unordered = inputs.pairs(kind.where(condition));
            Parity.agree(
                    dice.oneIn(2)
                            ? inputs.pairs(kind.where(condition).maintainOrder())
                            : unordered.sort("k", unordered.schema().names().getLast()));
        }
    }

    private static DataFrame table(int rows, LongUnaryOperator key) {
        return DataFrame.of(
                Series.ofLong("c0", LongStream.range(0, rows).map(key).toArray()), Loads.keys(rows));
    }

    @Example
    void denseSparseAndSkewedKeysAgreeOnManyRows() {
        List<LongUnaryOperator> keys = List.of(
                row -> 3 * row - 9000,
                row -> Long.MIN_VALUE + row,
                row -> row << 40,
                row -> row % 2 == 0 ? Long.MAX_VALUE - row : Long.MIN_VALUE + row,
                row -> row / 3,
                row -> row % 2 == 0 ? -1 : row);
        for (LongUnaryOperator key : keys) {
            // The left has one row with the right's first key, which half of the right may have.
            JoinInputs inputs = new JoinInputs(
                    table(20_000, row -> key.applyAsLong(row == 0 ? 0 : 2 * row + 1))
                            .lazy(),
                    table(9000, key).lazy());
            for (Join kind : List.of(Join.inner(), Join.full().maintainOrder(), Join.anti())) {
                Parity.agree(inputs.pairs(kind.on("c0")));
            }
        }
    }

    /// Every pair is a candidate, and there are more than the device can number.
    @Example
    void aSemiJoinOfOneKeyStopsAtEachRowsFirstMatch() {
        LazyFrame rows = table(70_000, _ -> 5).lazy();
        LazyFrame few = table(66_000, _ -> 5).lazy();
        for (Join join : List.of(Join.semi().on("c0"), Join.semi().on("c0").where(col("k").ne(col("k_right"))))) {
            assertThat(Parity.wholly(rows.join(few, join)).height()).isEqualTo(70_000);
        }
        assertThat(Parity.wholly(few.head(30_000)
                                .collect()
                                .lazy()
                                .join(rows, Join.anti().on("c0")))
                        .height())
                .isZero();
    }

    @Example
    void aSemiJoinThatWouldTestEveryPairIsLeftToTheCpu() {
        LazyFrame rows = table(10_000, _ -> 5).lazy();
        Profile profile = rows.join(
                        rows,
                        Join.semi().on("c0").where(col("k").add(col("k_right")).ge(0)))
                .profile(Parity.GPU);
        assertThat(profile.result().height()).isEqualTo(10_000);
        assertThat(deviceOfJoin(profile)).isEqualTo(Device.CPU);
        assertThat(profile.toString()).contains("would test 100000000 pairs");
    }

    @Example
    void candidatesThatDoNotFitAreTestedInPieces() {
        JoinInputs inputs =
                new JoinInputs(table(700, _ -> 5).lazy(), table(600, _ -> 5).lazy());
        // The row numbers of the 420,000 candidates would take more than three times as much.
        QueryOptions options = Parity.GPU.withMemoryLimit(1 << 20);
        for (Join kind : JoinInputs.KINDS) {
            LazyFrame query = inputs.pairs(kind.on("c0").where(col("k").eqMissing(col("k_right"))));
            Profile profile = query.profile(options);
            assertThat(deviceOfJoin(profile)).isEqualTo(Parity.DEVICE);
            Agreement.assertSameRows(Outcome.Done.of(profile.result()), Outcome.Done.of(query.collect(Broadhead.CPU)));
        }
    }

    private static Device deviceOfJoin(Profile profile) {
        return profile.operators().stream()
                .filter(operator -> operator.description().contains(" join"))
                .findFirst()
                .orElseThrow()
                .device();
    }

    @Example
    void validationRaisesOnlyForKeysThatRepeat() {
        LazyFrame unique =
                DataFrame.of(Series.ofString("c0", "a", null, "b", null)).lazy();
        LazyFrame repeated = DataFrame.of(Series.ofString("c0", "b", "c", "b")).lazy();
        Parity.agree(repeated.join(unique, Join.left().on("c0").validate("m:1")));
        Parity.agree(unique.join(repeated, Join.left().on("c0").validate("1:m")));
        assertThatThrownBy(() -> unique.join(repeated, Join.left().on("c0").validate("1:1"))
                        .collect(Parity.GPU))
                .isInstanceOf(ComputeException.class)
                .hasMessageContaining("the join is not 1:1: the right keys");
    }

    @Example
    void aConditionRaisesOnlyOnPairsWithEqualKeys() {
        LazyFrame left = DataFrame.of(Series.ofLong("c0", 1, 2), Series.ofLong("a", 5, Long.MAX_VALUE))
                .lazy();
        Expr fails = col("a").add(col("b")).gt(0);
        for (Join kind : JoinInputs.KINDS) {
            Join join = kind.on("c0").where(fails);
            Parity.agree(left.join(
                    DataFrame.of(Series.ofLong("c0", 1, 1), Series.ofLong("b", 1, 2))
                            .lazy(),
                    join));
            assertThatThrownBy(() -> left.join(
                                    DataFrame.of(Series.ofLong("c0", 2, 2), Series.ofLong("b", 1, 2))
                                            .lazy(),
                                    join)
                            .collect(Parity.GPU))
                    .isInstanceOf(ComputeException.class)
                    .hasMessageContaining("overflows");
        }
    }

    @Example
    void explainSaysWhyAJoinStaysOnTheCpu() {
        Dice dice = new Dice(new Random(1));
        LazyFrame rows = Loads.of(List.of(DataType.list(DataType.INT8), DataType.INT64), 20, dice)
                .lazy();
        assertThat(Parity.refusals(rows.join(rows, Join.inner().on("c0")))).anyMatch(line -> line.contains("a key"));
        assertThat(Parity.refusals(rows.join(
                        rows,
                        Join.inner()
                                .where(col("k").lt(col("k_right")).and(col("c1").gt(col("c1_right")))))))
                .anyMatch(line -> line.contains("bound several terms of each side"));
    }
}
