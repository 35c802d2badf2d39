package io.broadhead;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.desc;
import static io.broadhead.expr.Exprs.len;
import static io.broadhead.expr.Exprs.lit;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LazyFrameTest {
    private final LazyFrame sales = DataFrame.of(
                    Series.ofString("city", "Oslo", "Lima", "Oslo", null),
                    Series.ofLong("amount", 10, 20, 30, 40),
                    Series.ofInt("unused", 0, 0, 0, 0))
            .lazy();
    private final LazyFrame totals = sales.filter(col("amount").gt(10))
            .groupBy("city")
            .agg(col("amount").sum(), len())
            .sort(desc("amount"))
            .head(2);

    @Test
    void explainShowsTheOptimizedStagesAndTheirDevices() {
        assertThat(totals.explain(QueryOptions.defaults().withDevice(Device.CPU)))
                .isEqualTo("""
                top 2 by [amount descending]
                  aggregate [amount = (sum (col "amount")), len = (len)] by [city]  <stage 1>
                    filter [(gt (col "amount") (i64 10))]  <stage 1>
                      scan frame of 4 rows [city, amount]
                stage 1 runs on CPU: asked for
                """);
    }

    @Test
    void profileCountsEachOperatorsRows() {
        Profile profile = totals.profile();
        assertThat(profile.result().rows())
                .hasToString("[{city=null, amount=40, len=1}, {city=Oslo, amount=30, len=1}]");
        assertThat(profile.operators().stream().map(Profile.Operator::rows)).containsExactly(4L, 3L, 2L);
        assertThat(profile.operators())
                .allMatch(operator ->
                        operator.device() == Device.CPU && operator.time().isPositive());
    }

    @Test
    void planJsonReadsBackAsAnEqualFrame() {
        LazyFrame named = totals.named("sales");
        assertThat(named.sources()).containsOnlyKeys("sales");
        assertThat(LazyFrame.fromJson(named.toJson(), named.sources()))
                .isEqualTo(named)
                .isNotEqualTo(totals);
    }

    @Test
    void dropsAndRenamesColumns() {
        assertThat(sales.drop("unused")
                        .rename(Map.of("city", "amount", "amount", "city"))
                        .head(1)
                        .collect()
                        .rows())
                .hasToString("[{amount=Oslo, city=10}]");
    }

    @Test
    void anExpressionTooLargeForOneLoopIsSplit() {
        List<Expr> sums = IntStream.range(0, 40)
                .mapToObj(i -> IntStream.range(0, 100)
                        .mapToObj(j -> col("amount").mul(i + j))
                        .reduce(Expr::add)
                        .orElseThrow()
                        .alias("c" + i))
                .toList();
        assertThat(sales.select(sums).collect().row(1).values())
                .isEqualTo(LongStream.range(0, 40)
                        .mapToObj(i -> 20 * (100 * i + 4950))
                        .toList());
        assertThat(sales.filter(col("amount")
                                .isIn(IntStream.range(25, 5000).boxed().toList()))
                        .collect()
                        .height())
                .isEqualTo(2);
    }

    @Test
    void decimalsThatOutgrowOneWordMidBatchStayExact() {
        Series prices = Series.of(
                "p",
                DataType.decimal(18, 2),
                new BigDecimal("1.50"),
                new BigDecimal("9999999999999999.99"),
                null,
                new BigDecimal("-2.00"));
        BigDecimal large = new BigDecimal("9999999999999999.99").pow(2);
        assertThat(prices.mul(prices).toList())
                .containsExactly(new BigDecimal("2.2500"), large, null, new BigDecimal("4.0000"));
        assertThat(prices.toFrame()
                        .groupBy(lit(0))
                        .agg(col("p").mul(col("p")).sum(), len())
                        .row(0)
                        .values())
                .containsExactly(0L, large.add(new BigDecimal("6.25")), 4L);
    }

    @Test
    void manyThreadsMayRunOneQuery() {
        LazyFrame query = Series.ofLong("n", LongStream.range(0, 400_000).toArray())
                .toFrame()
                .lazy()
                .groupBy(col("n").mod(2).alias("odd"))
                .agg(col("n").max());
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            List<CompletableFuture<DataFrame>> results = Stream.generate(
                            () -> CompletableFuture.supplyAsync(query::collect, threads))
                    .limit(32)
                    .toList();
            assertThat(results)
                    .allSatisfy(result ->
                            assertThat(result.join().column("n").toLongArray()).containsExactly(399_998, 399_999));
        }
    }
}
