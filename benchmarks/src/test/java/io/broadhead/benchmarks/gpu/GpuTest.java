package io.broadhead.benchmarks.gpu;

import static io.broadhead.expr.Exprs.col;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.broadhead.Device;
import io.broadhead.LazyFrame;
import io.broadhead.QueryOptions;
import io.broadhead.Series;
import io.broadhead.benchmarks.data.Money;
import io.broadhead.benchmarks.data.TpchFrames;
import io.broadhead.benchmarks.queries.Tables;
import io.broadhead.benchmarks.queries.Tpch;
import io.broadhead.tools.Main;
import io.broadhead.tools.Stopwatch;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// TPC-H and the benchmark itself, on emulated Metal or with `-Dbroadhead.gpu=real` on the machine's own GPU.
class GpuTest {
    private static final double SCALE = 0.01;

    @BeforeEach
    void needsADevice() {
        assumeTrue(
                "real".equals(System.getProperty("broadhead.gpu"))
                        || Files.exists(Path.of(System.getProperty("broadhead.emulator"), "libbroadhead.so")),
                "the emulator needs CMake and a C++ compiler");
    }

    static Stream<Money> monies() {
        return "full".equals(System.getProperty("broadhead.depth"))
                ? Stream.of(Money.values())
                : Stream.of(Money.DECIMAL);
    }

    @ParameterizedTest
    @MethodSource("monies")
    void everyTpchQueryRunsWhollyOnTheDevice(Money money) {
        Tables tables = TpchFrames.generate(SCALE, money);
        QueryOptions gpu = QueryOptions.defaults().withDevice(Main.gpu());

        assertThat(Tpch.QUERIES).allSatisfy(query -> {
            assertThat(query.over(tables).collect(gpu.withDevice(Device.CPU)).height())
                    .as("the rows of %s", query)
                    .isPositive();
            assertThat(Results.fault(query.over(tables), gpu)).as("%s", query).isEmpty();
        });
    }

    @Test
    void aStageThatIsLeftToTheCpuIsAFault() {
        LazyFrame query = Series.ofString("s", "ab")
                .toFrame()
                .lazy()
                .filter(col("s").str().countMatches("a.*[bc]+").gt(0));

        assertThat(Results.fault(query, QueryOptions.defaults().withDevice(Main.gpu())))
                .get()
                .asString()
                .contains("runs on CPU");
    }

    @Test
    void theBenchmarkReportsEachTarget() {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        GpuBench bench = new GpuBench(Main.gpu(), new Stopwatch(Duration.ZERO), new PrintStream(printed, true, UTF_8));
        bench.operators(1000);
        bench.router(1000);

        assertThat(printed.toString(UTF_8))
                .contains("of the copy bandwidth", "large join of integers", "as long as the better device");
        assertThat(bench.isSound()).as(printed.toString(UTF_8)).isTrue();
    }
}
