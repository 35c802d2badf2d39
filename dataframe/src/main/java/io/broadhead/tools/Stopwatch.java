package io.broadhead.tools;

import io.broadhead.Device;
import io.broadhead.LazyFrame;
import io.broadhead.QueryOptions;
import io.broadhead.Series;
import java.time.Duration;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;

/// Times warm runs.
///
/// @param period how long to warm up for, and then to measure for
public record Stopwatch(Duration period) {
    private static final int FEWEST_RUNS = 3;

    /// The nanoseconds that a query takes on a device, its result's way back included.
    public double collect(LazyFrame query, Device device) {
        QueryOptions options = QueryOptions.defaults().withDevice(device);
        return median(() -> once(query, options));
    }

    /// The same, with a large result left on the GPU, as it is for the next query.
    public double compute(LazyFrame query, Device device) {
        QueryOptions options = QueryOptions.defaults().withDevice(device);
        return median(() -> {
            long start = System.nanoTime();
            var _ = query.collect(options);
            return System.nanoTime() - start;
        });
    }

    /// The nanoseconds that a query's operators take on a device, which is 0 if none ran there.
    public double operators(LazyFrame query, Device device) {
        QueryOptions options = QueryOptions.defaults().withDevice(device);
        return median(() -> query.profile(options).operators().stream()
                .filter(operator -> operator.device() == device)
                .mapToLong(operator -> operator.time().toNanos())
                .sum());
    }

    static long once(LazyFrame query, QueryOptions options) {
        long start = System.nanoTime();
        for (Series column : query.collect(options).columns()) {
            // A GPU keeps a column until some of it is read.
            var _ = column.length() == 0 ? null : column.get(0);
        }
        return System.nanoTime() - start;
    }

    double median(LongSupplier sample) {
        var _ = samples(sample, 1);
        long[] sorted =
                samples(sample, period.isZero() ? 1 : FEWEST_RUNS).sorted().toArray();
        return (double) sorted[sorted.length / 2];
    }

    private LongStream samples(LongSupplier sample, int fewest) {
        LongStream.Builder samples = LongStream.builder();
        long end = System.nanoTime() + period.toNanos();
        for (int runs = 0; runs < fewest || System.nanoTime() - end < 0; runs++) {
            samples.add(sample.getAsLong());
        }
        return samples.build();
    }
}
