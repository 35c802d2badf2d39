package io.broadhead.property.device;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.len;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.DataFrame;
import io.broadhead.Join;
import io.broadhead.LazyFrame;
import io.broadhead.Profile;
import io.broadhead.QueryOptions;
import io.broadhead.Series;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.run.Broadhead;
import java.util.List;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.BeforeProperty;
import net.jqwik.api.statistics.StatisticsReport;
import net.jqwik.api.statistics.StatisticsReport.StatisticsReportMode;

/// An aggregation whose kernels probe the joins below it gives the CPU's rows, and stores no joined row.
@StatisticsReport(StatisticsReportMode.OFF)
class ProbingAggregateTest {
    private static final String FUSED = "fused into the aggregation";

    @BeforeProperty
    void needsADevice() {
        Parity.assumeADevice();
    }

    private static List<Profile.Operator> joins(Profile profile) {
        return profile.operators().stream()
                .filter(operator -> operator.description().contains(" join"))
                .toList();
    }

    private static void agreeFused(LazyFrame query, int fusedJoins) {
        Parity.agree(query);
        List<Profile.Operator> joins = joins(query.profile(Parity.GPU));
        assertThat(joins)
                .as(() -> query.explain(Parity.GPU))
                .filteredOn(join -> join.description().contains(FUSED))
                .hasSize(fusedJoins);
        assertThat(joins.getLast().rows())
                .isEqualTo(joins(query.profile(Broadhead.CPU)).getLast().rows());
    }

    /// The right is the smaller, and none of its keys repeats.
    private static JoinInputs factsAndDimension(List<DataType> types, Dice dice, String... keys) {
        DataFrame both = Loads.of(types, 600, dice);
        DataFrame dimension =
                both.slice(0, dice.pick(List.of(1, 8, 20))).lazy().unique(keys).collect(Broadhead.CPU);
        return new JoinInputs(both.lazy(), dimension.lazy());
    }

    @Property(tries = 12)
    void keysThatAreComputedMatchAsThoseThatAreStored(@ForAll Random random) {
        Dice dice = new Dice(random);
        List<DataType> types = dice.pick(List.of(
                List.of(DataType.INT16),
                List.of(DataType.INT8, DataType.FLOAT32, DataType.STRING, DataType.decimal(38, 2), DataType.DATE)));
        String[] keys = IntStream.range(0, types.size()).mapToObj(i -> "c" + i).toArray(String[]::new);
        JoinInputs inputs = factsAndDimension(types, dice, keys);
        Join join = Join.inner().on(Stream.of(keys).map(Exprs::col).toArray(Expr[]::new));
        agreeFused(inputs.pairs(join).select(col("k").mul(col("k_right")).sum(), len()), 1);
    }

    @Property(tries = 6)
    void conditionsAndUnmatchedRowsAgree(@ForAll Random random) {
        Dice dice = new Dice(random);
        JoinInputs inputs = factsAndDimension(List.of(DataType.INT64), dice, "c0");
        for (Join kind : List.of(Join.left(), Join.semi(), Join.anti())) {
            LazyFrame pairs = inputs.pairs(kind.on("c0").where(col("k").lt(col("k_right"))));
            agreeFused(pairs.select(col(pairs.schema().names().getLast()).sum(), len()), 1);
        }
    }

    @Property(tries = 6)
    void groupsByColumnsOfBothSidesAgree(@ForAll Random random) {
        Dice dice = new Dice(random);
        JoinInputs inputs = factsAndDimension(
                List.of(DataType.INT64, DataType.BOOLEAN, DataType.dictionary(DataType.STRING), DataType.STRING),
                dice,
                "c0");
        agreeFused(
                inputs.left()
                        .join(inputs.right(), Join.left().on("c0"))
                        .groupBy("c1", "c2_right")
                        .agg(col("k_right").sum(), col("c3_right").max()),
                1);
    }

    private static DataFrame table(
            String key, int rows, LongUnaryOperator keys, String value, LongUnaryOperator values) {
        return DataFrame.of(
                Series.ofLong(key, LongStream.range(0, rows).map(keys).toArray()),
                Series.ofLong(value, LongStream.range(0, rows).map(values).toArray()));
    }

    private static LazyFrame chain(int sales, LongUnaryOperator shops) {
        return table("shop", sales, row -> row % 50, "price", row -> row)
                .lazy()
                .join(
                        table("shop", 40, shops, "town", row -> row % 10).lazy(),
                        Join.left().on("shop"))
                .withColumns(col("town").mul(1_000_000_007L))
                .join(
                        table("town", 8, row -> row * 1_000_000_007L, "tax", row -> row)
                                .lazy(),
                        Join.left().on("town"))
                .select(col("price").mul(col("tax")).sum());
    }

    @Example
    void aChainOfJoinsTakesNoMemoryForEachRow() {
        int rows = 70_000;
        LazyFrame query = chain(rows, row -> row);
        // It is less than one row number for each row.
        Profile profile = query.profile(Parity.GPU.withMemoryLimit(3L * rows));
        long sum = LongStream.range(0, rows)
                .filter(row -> row % 50 < 40 && row % 10 < 8)
                .map(row -> row * (row % 10))
                .sum();
        assertThat(profile.result().column("price").toList()).containsExactly(sum);
        assertThat(joins(profile)).hasSize(2).allSatisfy(join -> {
            assertThat(join.device()).isEqualTo(Parity.DEVICE);
            assertThat(join.description()).contains(FUSED).doesNotContain("pieces");
        });
    }

    @Example
    void aJoinWhoseKeysRepeatRunsAloneBelowTheOthers() {
        agreeFused(chain(500, row -> row / 2), 1);
    }

    @Example
    void aKeyThatIsNewTextIsJoinedBeforeItIsAggregated() {
        LazyFrame names = DataFrame.of(Series.ofString("name", "3", "14"), Series.ofLong("w", 5, 7))
                .lazy();
        agreeFused(
                table("a", 300, row -> row % 20, "v", row -> row)
                        .lazy()
                        .join(
                                names,
                                Join.inner()
                                        .leftOn(col("a").cast(DataType.STRING))
                                        .rightOn(col("name")))
                        .select(col("v").mul(col("w")).sum()),
                0);
    }

    @Example
    void aKeyThatOverflowsRaisesThoughNoAggregateReadsItsMatch() {
        LazyFrame query = table("a", 50, row -> row == 30 ? Long.MAX_VALUE : row, "v", row -> row)
                .lazy()
                .join(
                        table("b", 5, row -> row, "w", row -> row).lazy(),
                        Join.left().leftOn(col("a").add(1)).rightOn(col("b")))
                .select(col("v").sum());
        for (QueryOptions options : List.of(Broadhead.CPU, Parity.GPU)) {
            assertThatThrownBy(() -> query.collect(options))
                    .isInstanceOf(ComputeException.class)
                    .hasMessageContaining("overflows");
        }
    }
}
