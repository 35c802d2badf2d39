package io.broadhead.property.device;

import static io.broadhead.expr.Exprs.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.broadhead.DataFrame;
import io.broadhead.Device;
import io.broadhead.LazyFrame;
import io.broadhead.QueryOptions;
import io.broadhead.expr.DeviceException;
import io.broadhead.property.run.Broadhead;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Whole queries share one device with other threads, and with queries that have failed on it.
class SharedDeviceTest {
    private static final int THREADS = 8;

    @AfterEach
    void restore() {
        Poses.restore();
    }

    /// The frame is new, so no device has its columns.
    private static LazyFrame numbers() {
        return Loads.keys(3000).toFrame().lazy();
    }

    private static LazyFrame query(LazyFrame numbers, int least) {
        return numbers.filter(col("k").gt(least))
                .withColumns(col("k").mul(-3).alias("scaled"))
                .sort("scaled");
    }

    private static void assertRight(DataFrame result, int least) {
        assertThat(result.column("scaled").toList())
                .isEqualTo(LongStream.range(least + 1, 3000)
                        .map(k -> -3 * k)
                        .sorted()
                        .boxed()
                        .toList());
    }

    @Test
    void threadsQueryAtOnce() throws Exception {
        Parity.assumeADevice();
        LazyFrame numbers = numbers();
        CyclicBarrier start = new CyclicBarrier(THREADS);
        try (ExecutorService pool = Executors.newFixedThreadPool(THREADS)) {
            List<Future<DataFrame>> results = IntStream.range(0, 3 * THREADS)
                    .mapToObj(task -> pool.submit(() -> {
                        if (task < THREADS) {
                            start.await();
                        }
                        return Parity.wholly(query(numbers, 100 * task));
                    }))
                    .toList();
            for (int task = 0; task < results.size(); task++) {
                assertRight(results.get(task).get(), 100 * task);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"allocate, has no memory", "compile, did not compile", "run, killed a command buffer"})
    void aQueryIsRightAfterAnyCallOfItsLastRunFailed(String call, String message) {
        int nth = 1;
        while (fails(call + ":" + nth + "+", message)) {
            nth++;
        }
        assertThat(nth).as("the first call that is never made").isGreaterThan(2);
    }

    private static boolean fails(String calls, String message) {
        var _ = Poses.open("discrete");
        LazyFrame query = query(numbers(), 5);
        QueryOptions options = Broadhead.CPU.withDevice(Device.METAL);
        System.setProperty("broadhead.emulator.fail", calls);
        Throwable thrown = catchThrowable(() -> assertRight(query.collect(options), 5));
        System.clearProperty("broadhead.emulator.fail");
        if (thrown != null) {
            assertThat(thrown).isInstanceOf(DeviceException.class).hasMessageContaining(message);
        }
        assertRight(query.collect(options), 5);
        return thrown != null;
    }
}
