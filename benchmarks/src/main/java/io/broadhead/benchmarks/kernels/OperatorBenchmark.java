package io.broadhead.benchmarks.kernels;

import static io.broadhead.expr.Exprs.col;

import io.broadhead.DataFrame;
import io.broadhead.Device;
import io.broadhead.LazyFrame;
import io.broadhead.QueryOptions;
import io.broadhead.Series;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;

/// The engine's kernels, each reached through the smallest query that uses it.
public class OperatorBenchmark extends KernelBenchmark {
    private static final QueryOptions ONE_THREAD =
            QueryOptions.defaults().withDevice(Device.CPU).withThreads(1);

    private final LazyFrame table = DataFrame.of(
                    Series.ofLong("few", randomBelow(100)),
                    Series.ofLong(
                            "many",
                            Arrays.stream(randomBelow(100_000))
                                    .map(key -> key * 1_000_003)
                                    .toArray()),
                    Series.ofString(
                            "text",
                            Arrays.stream(randomBelow(101))
                                    .mapToObj(key -> "key" + key)
                                    .toArray(String[]::new)),
                    Series.ofDouble(
                            "real", new SplittableRandom(1).doubles(ROWS).toArray()))
            .lazy();

    @Benchmark
    public DataFrame checkedArithmetic() {
        return table.select(col("few").mul(col("many")).add(1)).collect(ONE_THREAD);
    }

    @Benchmark
    public DataFrame filterHalf() {
        return table.filter(col("few").lt(50)).select("real").collect(ONE_THREAD);
    }

    @Benchmark
    public DataFrame sum() {
        return table.select(col("real").sum()).collect(ONE_THREAD);
    }

    @Benchmark
    public DataFrame groupByFewIntegers() {
        return sumBy("few");
    }

    @Benchmark
    public DataFrame groupByManyIntegers() {
        return sumBy("many");
    }

    @Benchmark
    public DataFrame groupByStrings() {
        return sumBy("text");
    }

    @Benchmark
    public DataFrame sort() {
        return table.select("real").sort("real").collect(ONE_THREAD);
    }

    @Benchmark
    public DataFrame topTen() {
        return table.select("real").sort("real").head(10).collect(ONE_THREAD);
    }

    private DataFrame sumBy(String key) {
        return table.groupBy(key).agg(col("real").sum()).collect(ONE_THREAD);
    }
}
