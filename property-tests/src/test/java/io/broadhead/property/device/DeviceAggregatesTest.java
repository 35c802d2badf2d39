package io.broadhead.property.device;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.len;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.DataFrame;
import io.broadhead.LazyFrame;
import io.broadhead.Series;
import io.broadhead.expr.Aggregation;
import io.broadhead.expr.Compound;
import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.Interpolation;
import io.broadhead.expr.Schema;
import io.broadhead.property.generate.Aggregations;
import io.broadhead.property.generate.Case;
import io.broadhead.property.generate.Conditions;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.generate.EveryType;
import io.broadhead.property.generate.Names;
import io.broadhead.property.generate.Nesting;
import io.broadhead.property.generate.Rows;
import io.broadhead.property.run.Agreement;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.run.Frames;
import io.broadhead.property.run.Outcome;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.BeforeProperty;
import net.jqwik.api.statistics.StatisticsReport;
import net.jqwik.api.statistics.StatisticsReport.StatisticsReportMode;
import org.jspecify.annotations.Nullable;

/// Aggregates on the device give the CPU's results. One query runs on many tables, since its programs cost the most.
@StatisticsReport(StatisticsReportMode.OFF)
class DeviceAggregatesTest {
    private static final String KEY = "key";
    private static final String KEEP = "keep";

    /// Past a tile of each sweep and three levels of runs, and short of a program for each column's features.
    private static final int MANY_ROWS = 9000;

    private static final Schema EVERY_RANKING = Schema.of(
            List.of(KEY, KEEP, "i8", "i64", "u64", "f32", "f64", "price", "wide", "long", "text", "codes"),
            List.of(
                    DataType.INT8,
                    DataType.BOOLEAN,
                    DataType.INT8,
                    DataType.INT64,
                    DataType.UINT64,
                    DataType.FLOAT32,
                    DataType.FLOAT64,
                    DataType.decimal(18, 17),
                    DataType.decimal(38, 3),
                    DataType.decimal256(70, 40),
                    DataType.STRING,
                    DataType.dictionary(DataType.INT16)));

    @BeforeProperty
    void needsADevice() {
        Parity.assumeADevice();
    }

    @Property(tries = 24)
    void anyAggregatesAgree(@ForAll(supplier = Aggregations.class) Case query) {
        Outcome expected = Broadhead.run(query, Broadhead.CPU);
        Outcome actual = Broadhead.run(query, () -> Parity.wholly(Broadhead.lazy(query)));
        if (query.expressions().anyMatch(DeviceAggregatesTest::roundsAtEachRow)) {
            Agreement.assertClose(actual, expected);
        } else {
            Agreement.assertSame(query, actual, expected);
        }
    }

    private static boolean roundsAtEachRow(Expr expr) {
        return expr instanceof Compound compound
                && compound.head() instanceof Compound.Aggregate(Aggregation function, var _)
                && switch (function) {
                    case VARIANCE, STDDEV, SKEW, KURTOSIS, PRODUCT, PRODUCT_CHECKED -> true;
                    default -> false;
                };
    }

    @Property(tries = 6)
    void choicesAndExactTotalsAgreeOnAnyValues(@ForAll Random random) {
        agreeWholeAndByKey(
                table(new Dice(random), false),
                col("i8").sum(),
                col("i64").mean(),
                col("u64").mean(),
                col("price").sum(),
                col("price").mean(),
                col("wide").mean(),
                col("long").sum(),
                col("long").mean(),
                col(KEEP).sum(),
                col(KEEP).any(),
                kept("i8").count(),
                kept("text").nullCount(),
                col("f32").min(),
                col("f64").minMax(),
                col("u64").max(),
                col("wide").min(),
                col("text").max(),
                kept("f64").argMax(),
                col("text").argMin(),
                kept("codes").first(),
                col("text").dropNulls().last(),
                col("long").last(),
                col("i64").argMin());
    }

    @Property(tries = 6)
    void momentsAndProductsAgree(@ForAll Random random) {
        agreeWholeAndByKey(
                table(new Dice(random), true),
                col("f64").sum(),
                col("f32").mean(),
                near(kept("f64").std()),
                near(col("i64").skew(false)),
                near(col("f32").kurtosis(false, true)),
                near(Exprs.corr(col("i8"), col("f64"))),
                near(Exprs.cov(col("u64"), col("f32"))),
                near(col("f64").product()),
                col("i8").aggregate(Aggregation.PRODUCT),
                col("i8").bitwiseAnd(),
                kept("u64").bitwiseXor(),
                col("text").argMax());
    }

    @Property(tries = 4)
    void aggregatesThatRearrangeValuesAgree(@ForAll Random random) {
        agreeWholeAndByKey(
                table(new Dice(random), false),
                col("f64").median(),
                col("f64").quantile(0.3, Interpolation.LINEAR),
                kept("f64").tdigest(0.9),
                col("text").quantileValue(0.5, Interpolation.EQUIPROBABLE),
                col("text").nUnique(),
                kept("i64").nUnique(),
                col("codes").mode(),
                col("wide").aggregate(Aggregation.DISTINCT),
                best(col("f32"), Aggregation.TOP_K, 3),
                best(kept("text"), Aggregation.BOTTOM_K, 20),
                col("codes").sortBy("i8").implode(),
                col("text").sortBy(Exprs.desc(col("u64"))).first());
    }

    @Property(tries = 3)
    void everyFlatTypeServesAsKeyAndAsValue(@ForAll Random random) {
        Dice dice = new Dice(random);
        Expr value = col("k1");
        agree(KeyTables.draw(dice.several(2, 2, () -> EveryType.of(0, dice)), 200, dice)
                .groupBy("k0")
                .agg(named(
                        value.min(),
                        value.argMax(),
                        value.last(),
                        value.nUnique(),
                        value.mode(),
                        best(value, Aggregation.TOP_K, 2))));
    }

    /// Each shape takes another way through the numbering or the tables.
    @Example
    void keysOfAnyNumberAndSkewAgree() {
        List<LongUnaryOperator> keys = List.of(
                _ -> 7,
                row -> row % 3 - 1,
                row -> row * row % 211,
                row -> row / 5,
                row -> row % 2 == 0 ? -1 : row,
                row -> row < 20_000 ? row << 32 : 1L << 40,
                row -> Integer.MAX_VALUE - 2L + row % 5);
        for (LongUnaryOperator key : keys) {
            LazyFrame rows = numbers(33_000, key);
            Parity.agree(rows.groupBy(KEY)
                    .agg(
                            len(),
                            col("x").sum(),
                            col("quarters").mean(),
                            col("quarters").max().alias("max")));
        }
        for (LongUnaryOperator key : keys.subList(0, 5)) {
            agree(numbers(MANY_ROWS, key)
                    .groupBy(KEY)
                    .agg(near(col("x").var()), col("x").bitwiseXor().alias("xor")));
        }
    }

    @Example
    void aFilterIsFusedOverManyTiles() {
        Parity.agree(numbers(300_000, row -> row % 7)
                .filter(col(KEY).lt(3))
                .select(
                        len(),
                        col("x").sum(),
                        col("quarters").sum(),
                        col("x").argMax().alias("index")));
    }

    @Example
    void floatSumsAreExactWhereAtomicsAddThem() {
        Random random = new Random(1);
        double[] values = random.doubles(MANY_ROWS, -1, 1).toArray();
        int[] exponents = {-1070, -20, 0, 1000};
        BigDecimal[] totals = new BigDecimal[exponents.length];
        Arrays.fill(totals, BigDecimal.ZERO);
        for (int row = 0; row < values.length; row++) {
            values[row] =
                    Math.scalb(Math.copySign(1, values[row]) + values[row], exponents[row % 4] + random.nextInt(10));
            totals[row % 4] = totals[row % 4].add(new BigDecimal(values[row]));
        }
        assertThat(floatSums(values, 4))
                .isEqualTo(Stream.of(totals).map(BigDecimal::doubleValue).toList());

        double infinity = Double.POSITIVE_INFINITY;
        double[] edges = {infinity, -infinity, infinity, Double.NaN, -0.0, 1e308, 1, 1, -infinity, 1, -0.0, 1e308};
        assertThat(floatSums(edges, 6)).containsExactly(infinity, -infinity, Double.NaN, Double.NaN, 0.0, infinity);
    }

    /// The emulator runs threads in another order each time.
    @Example
    void roundedResultsAreTheSameOnEveryRun() {
        LazyFrame rows = numbers(MANY_ROWS, row -> row % 3);
        List<Expr> rounded = named(col("x").div(7.0).sum(), col("x").var());
        for (LazyFrame query : List.of(rows.select(rounded), rows.groupBy(KEY).agg(rounded))) {
            assertThat(Outcome.Done.of(Parity.wholly(query))).isEqualTo(Outcome.Done.of(query.collect(Parity.GPU)));
        }
    }

    private static List<@Nullable Object> floatSums(double[] values, int groups) {
        Series keys = Series.ofLong(
                KEY, LongStream.range(0, values.length).map(row -> row % groups).toArray());
        LazyFrame rows = DataFrame.of(keys, Series.ofDouble("x", values)).lazy();
        return Outcome.Done.of(Parity.wholly(rows.groupBy(KEY).agg(col("x").sum())))
                .column("x");
    }

    @Example
    void onlyATrueTotalOverflows() {
        BigDecimal nines = new BigDecimal("9".repeat(38));
        BigDecimal moreNines = new BigDecimal("9".repeat(76));
        BigInteger unsigned = BigInteger.TWO.pow(Long.SIZE).subtract(BigInteger.ONE);
        overflowsByItsLastValue(col("x").sum(), DataType.INT64, Long.MIN_VALUE, -9L, 9L, -1L);
        overflowsByItsLastValue(col("x").sum(), DataType.INT64, Long.MAX_VALUE, 9L, -9L, 1L);
        overflowsByItsLastValue(col("x").sum(), DataType.UINT64, unsigned, BigInteger.ONE);
        overflowsByItsLastValue(col("x").sum(), DataType.decimal(38, 0), nines, nines, nines.negate(), BigDecimal.ONE);
        overflowsByItsLastValue(
                col("x").sum(), DataType.decimal256(76, 0), moreNines.negate(), BigDecimal.ONE.negate());
        overflowsByItsLastValue(col("x").product(), DataType.INT64, 1L << 62, -2L, -1L);
        overflowsByItsLastValue(col("x").item(false), DataType.INT64, 1L, 2L);
    }

    private static void overflowsByItsLastValue(Expr aggregate, DataType type, Object... values) {
        Series all = Series.of("x", type, List.of(values));
        Parity.agree(all.head(values.length - 1).toFrame().lazy().select(aggregate));
        assertThatThrownBy(() -> all.toFrame().lazy().select(aggregate).collect(Parity.GPU))
                .isInstanceOf(ComputeException.class);
    }

    @Example
    void whatIsLeftToTheCpuHasItsReason() {
        LazyFrame rows = numbers(3, row -> row);
        assertThat(Parity.refusals(rows.select(col("x").pivotWider(col(KEY), List.of("0", "1")))))
                .singleElement()
                .asString()
                .endsWith("pivot_wider builds its structs on the CPU");
        LazyFrame lists =
                rows.groupBy(KEY).agg(col("x").implode()).collect(Broadhead.CPU).lazy();
        assertThat(Parity.refusals(lists.groupBy(KEY).agg(col("x").first())))
                .singleElement()
                .asString()
                .contains("has the type (list i64)");
    }

    private static LazyFrame table(Dice dice, boolean tame) {
        int count = dice.pick(List.of(0, 1, 33, 300, 300, 1500, 4200));
        Rows rows = Nesting.rows(EVERY_RANKING, count, tame, dice);
        return KeyTables.numbered(Frames.of(rows, Conditions.forRows(count, dice)))
                .filter(col(KeyTables.ROW).ge(dice.oneIn(8) ? count : count / 5));
    }

    private static LazyFrame numbers(int count, LongUnaryOperator key) {
        long[] values = new Random(count).longs(count, -1L << 40, 1L << 40).toArray();
        return DataFrame.of(
                        Series.ofLong(KEY, LongStream.range(0, count).map(key).toArray()),
                        Series.ofLong("x", values),
                        Series.ofDouble(
                                "quarters",
                                LongStream.of(values)
                                        .mapToDouble(value -> value % 9999 / 4.0)
                                        .toArray()))
                .lazy();
    }

    private static Expr kept(String column) {
        return col(column).filter(col(KEEP));
    }

    private static Expr best(Expr values, Aggregation function, int count) {
        return values.aggregate(new Compound.Aggregate(function).with("k", count));
    }

    /// Marks a result that rounding reaches.
    private static Expr near(Expr aggregate) {
        return aggregate.alias(Names.NEAR + aggregate);
    }

    private static List<Expr> named(Expr... aggregates) {
        return Stream.of(aggregates)
                .map(each -> each.toString().contains(Names.NEAR) ? each : each.alias(each.toString()))
                .toList();
    }

    private static void agreeWholeAndByKey(LazyFrame table, Expr... aggregates) {
        agree(table.select(named(aggregates)));
        agree(table.groupBy(KEY).agg(named(aggregates)));
    }

    private static void agree(LazyFrame query) {
        Agreement.assertClose(Outcome.Done.of(Parity.wholly(query)), Outcome.Done.of(query.collect(Broadhead.CPU)));
    }
}
