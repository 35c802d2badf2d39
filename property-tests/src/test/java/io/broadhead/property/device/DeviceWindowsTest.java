package io.broadhead.property.device;

import static io.broadhead.expr.Exprs.asc;
import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.desc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.broadhead.DataFrame;
import io.broadhead.LazyFrame;
import io.broadhead.Series;
import io.broadhead.expr.Closed;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Decay;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.FloatOrder;
import io.broadhead.expr.Interpolation;
import io.broadhead.expr.RankMethod;
import io.broadhead.expr.RowWindow;
import io.broadhead.expr.SortOrder;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.TimeWindow;
import io.broadhead.property.generate.Conditions;
import io.broadhead.property.generate.Dice;
import io.broadhead.property.run.Agreement;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.run.Outcome;
import io.broadhead.property.window.Sample;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.BeforeProperty;

/// Window functions of plain columns, for which few programs are generated, on tables of many types and shapes.
class DeviceWindowsTest {
    private static final Expr X = col("x");
    private static final Expr Y = col("y");

    /// These cross a byte and a word of each bitmap, and the first three levels of a scan.
    private static final List<Integer> SIZES = List.of(1, 2, 8, 9, 32, 33, 64, 65, 100, 257, 513);

    private static final List<DataType> EXACT = List.of(
            DataType.BOOLEAN,
            DataType.INT8,
            DataType.UINT8,
            DataType.INT16,
            DataType.INT32,
            DataType.UINT32,
            DataType.INT64,
            DataType.UINT64,
            DataType.decimal(9, 2),
            DataType.decimal(38, 3),
            DataType.dictionary(DataType.INT16));

    private static final List<DataType> FLOATS = List.of(DataType.FLOAT32, DataType.FLOAT64);

    private static final List<DataType> WORDS = Stream.of(
                    EXACT, FLOATS, List.of(DataType.DATE, DataType.duration(TimeUnit.SECOND)))
            .<DataType>flatMap(List::stream)
            .filter(type -> !type.equals(DataType.decimal(38, 3)))
            .toList();

    private static final List<DataType> KEYS = List.of(
            DataType.BOOLEAN,
            DataType.INT8,
            DataType.UINT64,
            DataType.FLOAT32,
            DataType.FLOAT64,
            DataType.STRING,
            DataType.dictionary(DataType.STRING),
            DataType.DATE,
            DataType.decimal(38, 3));

    @BeforeProperty
    void needsADevice() {
        Parity.assumeADevice();
    }

    /// Partitions `g` of which there may be one or nearly one for each row, and times `t`.
    private static Sample sample(Dice dice) {
        int groups = dice.pick(List.of(0, 2, 9, 300));
        return new Sample(dice, dice.pick(SIZES))
                .with("g", DataType.INT32, () -> dice.between(0, groups))
                .withTimes("t");
    }

    private static UnaryOperator<Expr> anyPartitions(Dice dice) {
        return dice.<UnaryOperator<Expr>>pick(List.of(
                expr -> expr,
                expr -> expr.over("g"),
                expr -> expr.over(asc("t")),
                expr -> expr.over("g", desc("t").nullsFirst())));
    }

    private static RowWindow anyRows(Dice dice) {
        int size = dice.pick(List.of(1, 2, 3, 5, 16, 17, 70, 1000));
        return new RowWindow(size, dice.between(1, Math.min(size, 4)), dice.oneIn(2));
    }

    private static TimeWindow anyPeriod(Dice dice) {
        return new TimeWindow(
                dice.pick(List.of(1, 2, 7, 90)) + "i", dice.pick(List.of(Closed.values())), dice.between(1, 3));
    }

    private static LazyFrame select(LazyFrame frame, UnaryOperator<Expr> over, Expr... functions) {
        return frame.select(IntStream.range(0, functions.length)
                .mapToObj(i -> over.apply(functions[i]).alias(i + " " + functions[i].toSExpr()))
                .toList());
    }

    private static LazyFrame select(Sample sample, Dice dice, Expr... functions) {
        return select(sample.frame(Conditions.forRows(sample.count(), dice)).lazy(), anyPartitions(dice), functions);
    }

    private static LazyFrame select(Series x, Expr... functions) {
        return select(x.toFrame().lazy(), UnaryOperator.identity(), functions);
    }

    @Property(tries = 25)
    void ranksAgreeOnAnyKeys(@ForAll Random random) {
        Dice dice = new Dice(random);
        Sample sample = sample(dice).with("x", dice.pick(KEYS), false, dice.pick(List.of(3, 40)));
        SortOrder order = new SortOrder(dice.oneIn(2), dice.oneIn(2), dice.pick(List.of(FloatOrder.values())));
        Parity.agree(select(
                sample,
                dice,
                Stream.concat(
                                Stream.of(RankMethod.values()).map(method -> X.rank(method, order, false)),
                                Stream.of(
                                        Exprs.rowNumber(),
                                        Exprs.rank(RankMethod.DENSE, desc("t"), asc("x")),
                                        X.percentRank(order),
                                        X.cumeDist(order),
                                        X.rankQuantile(order),
                                        X.rankNormal(order)))
                        .toArray(Expr[]::new)));
    }

    @Property(tries = 25)
    void shiftsAndFillsAgree(@ForAll Random random) {
        Dice dice = new Dice(random);
        Sample sample = sample(dice).with("x", dice.pick(KEYS), false, 40);
        int n = dice.pick(List.of(0, 1, 2, 33, 9999));
        Parity.agree(select(
                sample,
                dice,
                X.shift(n),
                X.shift(-n),
                X.forwardFill(),
                X.forwardFill(n),
                X.backwardFill(),
                X.backwardFill(n),
                X.cumCount(),
                X.cumCount(true),
                X.interpolateNearest()));
    }

    @Property(tries = 40)
    void valuesOfEveryTypeAreMovedOrRefused(@ForAll Random random) {
        Dice dice = new Dice(random);
        DataFrame frame = Loads.ofEveryType(dice.pick(SIZES), 1, dice);
        LazyFrame rows = Loads.some(frame, dice.pick(List.of(5, 9999)));
        Expr values = col("c0");
        Parity.agree(select(
                rows,
                UnaryOperator.identity(),
                values.shift(2),
                values.shift(-1).over(asc("k"))));
        DataType type = frame.column("c0").dtype();
        for (Expr reading : List.of(
                values.forwardFill(), values.cumCount(), Exprs.rowNumber().over(values))) {
            if (type.decoded() instanceof DataType.Nested) {
                assertThat(Parity.refusals(rows.select(reading)))
                        .anyMatch(line -> line.endsWith(", which only the CPU handles"));
            } else {
                Parity.agree(rows.select(reading));
            }
        }
    }

    @Property(tries = 25)
    void extremesAgree(@ForAll Random random) {
        Dice dice = new Dice(random);
        Sample sample = sample(dice).with("x", dice.pick(WORDS), false, 60);
        Parity.agree(select(
                sample,
                dice,
                X.cumMin(),
                X.cumMax(true),
                X.rollingMin(anyRows(dice)),
                X.rollingMax(anyRows(dice)),
                X.rollingMinBy("t", anyPeriod(dice)),
                X.rollingMaxBy("t", anyPeriod(dice))));
    }

    /// Tame floats are quarters, infinities and NaNs, whose sums are the same in any order.
    @Property(tries = 25)
    void sumsAndMeansAgree(@ForAll Random random) {
        Dice dice = new Dice(random);
        Sample sample = sample(dice).with("x", dice.pick(dice.oneIn(3) ? FLOATS : EXACT), true, 30);
        Parity.agree(select(
                sample,
                dice,
                X.cumSum(),
                X.cumSum(true),
                X.cumMean(),
                X.rollingSum(anyRows(dice)),
                X.rollingMean(anyRows(dice)),
                X.rollingSumBy("t", anyPeriod(dice)),
                X.rollingMeanBy("t", anyPeriod(dice))));
    }

    @Property(tries = 15)
    void aggregatesOfPartitionsAgree(@ForAll Random random) {
        Dice dice = new Dice(random);
        DataFrame frame = sample(dice)
                .with("x", DataType.INT64, () -> dice.between(-9, 9))
                .with("y", DataType.STRING, false, 9)
                .frame();
        LazyFrame rows = frame.withColumns(Exprs.lit(Loads.keys((int) frame.height())))
                .lazy()
                .filter(col("k").lt(dice.pick(List.of(0L, 7L, 9999L, 9999L))));
        Parity.agree(select(
                rows,
                dice.oneIn(3) ? UnaryOperator.identity() : expr -> expr.over("g"),
                X.sum(),
                X.mean(),
                Y.max(),
                Y.first(),
                X.median(),
                X.cumSum()));
    }

    @Example
    void anAggregateOfAPartitionFailsAsOnTheCpu() {
        for (long last : List.of(-1L, 1L)) {
            agreeOrFailAlike(DataFrame.of(Series.ofInt("g", 0, 1, 0), Series.ofLong("x", Long.MAX_VALUE, 1, last))
                    .lazy()
                    .select(X.sum().over("g")));
        }
    }

    @Property(tries = 25)
    void totalsOfExtremeValuesAgreeOrFailAlike(@ForAll Random random) {
        Dice dice = new Dice(random);
        DataType type = dice.pick(EXACT);
        Sample sample = new Sample(dice, dice.pick(List.of(2, 3, 70)))
                .with("g", DataType.INT8, true, 9)
                .withTimes("t")
                .with("x", type, false, 9);
        Parity.agree(select(sample, dice, X.cumMean(), X.rollingMean(anyRows(dice))));
        List<Expr> totals = type instanceof DataType.Decimal
                ? List.of(X.cumSum(), X.cumSumWrapping(), X.rollingSum(2))
                : List.of(X.cumSum(), X.cumSumWrapping(), X.rollingSum(2), X.cumProd(), X.cumProdWrapping());
        totals.forEach(total -> agreeOrFailAlike(select(sample, dice, total)));
    }

    /// The device gives up only where the CPU raises.
    private static void agreeOrFailAlike(LazyFrame query) {
        if (Broadhead.run(Conditions.PLAIN, () -> query.collect(Broadhead.CPU)) instanceof Outcome.Failed failure) {
            assertThatThrownBy(() -> query.collect(Parity.GPU)).hasMessage(failure.message());
        } else {
            Parity.agree(query);
        }
    }

    @Example
    void totalsFailJustPastTheirTypes() {
        BigDecimal nines = new BigDecimal("9".repeat(38));
        for (int past = 0; past <= 1; past++) {
            for (int sign : List.of(1, -1)) {
                long edge = sign > 0 ? Long.MAX_VALUE : Long.MIN_VALUE;
                agreeOrFailAlike(select(Series.ofLong("x", edge - sign, sign, (long) sign * past, -sign), X.cumSum()));
                agreeOrFailAlike(select(
                        Series.of("x", DataType.decimal(38, 0), nines.multiply(BigDecimal.valueOf(sign)), sign * past),
                        X.cumSum()));
            }
            agreeOrFailAlike(select(
                    Series.ofLong("x", 1L << 31, 1L << 31, past == 0 ? -2 : 2, 0, Long.MAX_VALUE, 3), X.cumProd()));
        }
        // Only a window that has a result can overflow.
        Parity.agree(select(Series.ofLong("x", Long.MAX_VALUE, Long.MAX_VALUE, Long.MIN_VALUE), X.rollingSum(3)));
    }

    @Property(tries = 20)
    void quantilesAgree(@ForAll Random random) {
        Dice dice = new Dice(random);
        Sample sample = sample(dice).with("x", dice.pick(FLOATS), false, 90);
        Interpolation rule = dice.pick(List.of(Interpolation.values()));
        double q = dice.between(0, 10) / 10.0;
        Parity.agree(select(
                sample,
                dice,
                X.rollingMedian(anyRows(dice)),
                X.rollingQuantile(q, rule, anyRows(dice)),
                X.rollingQuantileBy("t", q, rule, anyPeriod(dice))));
    }

    private static Sample reals(Dice dice) {
        int rarity = dice.pick(List.of(20, 300, 1_000_000));
        Supplier<Object> real = () -> dice.oneIn(rarity)
                ? dice.pick(List.of(Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 0.0))
                : dice.random().nextGaussian() + 0.5;
        return sample(dice).with("x", DataType.FLOAT64, real).with("y", DataType.FLOAT64, real);
    }

    @Property(tries = 12)
    void momentsAndProductsAgreeButForRounding(@ForAll Random random) {
        Dice dice = new Dice(random);
        Rounding.agree(select(reals(dice), dice, X.cumProd(dice.oneIn(2))), 0);
        Rounding.agree(
                select(
                        reals(dice),
                        dice,
                        X.rollingVar(anyRows(dice), dice.between(0, 2)),
                        X.rollingStdBy("t", anyPeriod(dice)),
                        X.rollingSkew(anyRows(dice), dice.oneIn(2)),
                        X.rollingKurtosis(anyRows(dice), dice.oneIn(2), dice.oneIn(2)),
                        X.rollingCov(Y, anyRows(dice), dice.between(0, 1)),
                        X.rollingCorr(Y, anyRows(dice))),
                1);
    }

    @Property(tries = 20)
    void smoothingAgreesButForRounding(@ForAll Random random) {
        Dice dice = new Dice(random);
        Decay decay = new Decay(dice.pick(List.of(0.001, 0.1, 0.4)), dice.oneIn(2), dice.between(0, 3), dice.oneIn(2));
        Rounding.agree(
                select(
                        reals(dice),
                        dice,
                        X.ewmMean(decay),
                        X.ewmVar(decay, dice.oneIn(2)),
                        X.ewmStd(decay, dice.oneIn(2)),
                        X.ewmMeanBy("t", "3i"),
                        X.interpolate(),
                        X.interpolateBy("t")),
                1);
    }

    @Example
    void aHugeValueLeavesNoTraceInLaterWindows() {
        double[] values = IntStream.range(0, 100)
                .mapToDouble(row -> row == 3 ? 1e140 : row % 2)
                .toArray();
        DataFrame last = Parity.wholly(
                        select(Series.ofDouble("x", values), X.rollingSum(20), X.rollingVar(RowWindow.of(20), 0)))
                .slice(23, 77);
        assertThat(last.columns().getFirst().toList()).containsOnly(10.0);
        assertThat(last.columns().getLast().toList())
                .allSatisfy(variance -> assertThat((Double) variance).isCloseTo(0.25, within(1e-15)));
    }

    @Example
    void runningFloatSumsAreRoundedOnce() {
        double[] values = new Random(1).doubles(600, -1e6, 1e6).toArray();
        List<Object> exact = new ArrayList<>();
        BigDecimal total = BigDecimal.ZERO;
        for (double value : values) {
            total = total.add(new BigDecimal(value));
            exact.add(total.doubleValue());
        }
        assertThat(Parity.wholly(select(Series.ofDouble("x", values), X.cumSum()))
                        .columns()
                        .getFirst()
                        .toList())
                .isEqualTo(exact);
    }

    /// In each case the order of the operations decides the result.
    @Example
    void floatsAtTheEndsOfTheirRangeComeOutAsOnTheCpu() {
        double most = Double.MAX_VALUE;
        Decay steep = Decay.alpha(1);
        for (LazyFrame query : List.of(
                select(Series.ofDouble("x", 0, 0, 0, 0, 0, 0, 0, most, most, -most, 0, 0, 0, 0, 0, 0, 1), X.cumSum()),
                select(Series.ofDouble("x", 1e200, 1e200, 1e-200, 1e-200), X.cumProd()),
                select(Series.ofDouble("x", 1e-200, 1e-200, 1e200, 1e200), X.cumProd()),
                select(Series.ofDouble("x", most, -most, most, 1, 1, 1), X.rollingVar(3)),
                select(Series.ofDouble("x", 1, Double.NaN, 2, Double.POSITIVE_INFINITY, 3), X.ewmMean(steep)),
                select(Series.ofDouble("x", 1, 2, 4), X.ewmMean(steep), X.ewmVar(steep)))) {
            Agreement.assertSameRows(
                    Outcome.Done.of(query.collect(Parity.GPU)), Outcome.Done.of(query.collect(Broadhead.CPU)));
        }
    }

    @Example
    void theRowsThatAFilterLeavesMayBeManyOrNone() {
        Dice dice = new Dice(new Random(2));
        LazyFrame frame = new Sample(dice, 9000)
                .with("g", DataType.INT32, () -> dice.oneIn(5) ? dice.between(1, 500) : 0)
                .withTimes("t")
                .with("x", DataType.INT64, () -> dice.between(-99, 99))
                .frame()
                .withColumns(Exprs.rowNumber().alias("row"))
                .lazy();
        for (LazyFrame rows : List.of(
                frame.filter(col("row").gt(700)),
                frame.filter(col("row").gt(8990)),
                frame.filter(col("row").gt(9999)),
                frame.collect().head(0).lazy())) {
            Parity.agree(select(
                    rows,
                    UnaryOperator.identity(),
                    X.cumSum(),
                    X.cumSum(true).over("g"),
                    X.rollingMax(RowWindow.of(5000).withMinSamples(1)),
                    X.percentRank().over("g"),
                    X.backwardFill().over("g")));
        }
    }

    @Property(tries = 20)
    void indicesAgreeOrFailAlike(@ForAll Random random) {
        Dice dice = new Dice(random);
        int least = dice.pick(List.of(0, 0, -3));
        int most = dice.pick(List.of(0, 1, 40));
        Sample sample = sample(dice)
                .with("x", dice.pick(KEYS), false, 40)
                .with("i", DataType.INT64, () -> dice.between(least, most));
        Parity.agree(select(sample, dice, X.gather(col("i"), true)));
        agreeOrFailAlike(select(sample, dice, X.gather(col("i"))));
        agreeOrFailAlike(select(sample, dice, X.take(col("i"))));
        agreeOrFailAlike(select(sample, dice, col("i").inversePermutation()));
        agreeOrFailAlike(select(sample, dice, X.reverse(), X.sortBy("i")));
        agreeOrFailAlike(select(
                sample,
                dice,
                Exprs.lit(Series.ofString("names", "a", "more than twelve bytes"))
                        .gather(col("i"), true)));
    }
}
