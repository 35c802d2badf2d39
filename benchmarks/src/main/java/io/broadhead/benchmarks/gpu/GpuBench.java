package io.broadhead.benchmarks.gpu;

import static io.broadhead.expr.Exprs.col;

import io.broadhead.Device;
import io.broadhead.LazyFrame;
import io.broadhead.QueryOptions;
import io.broadhead.benchmarks.data.Money;
import io.broadhead.benchmarks.data.TpchFrames;
import io.broadhead.benchmarks.queries.Tables;
import io.broadhead.benchmarks.queries.Tpch;
import io.broadhead.engine.device.Backend;
import io.broadhead.engine.device.Target;
import io.broadhead.engine.route.Workload;
import io.broadhead.engine.route.Workload.Kind;
import io.broadhead.engine.route.Workload.Values;
import io.broadhead.expr.DeviceException;
import io.broadhead.tools.Main;
import io.broadhead.tools.Probes;
import io.broadhead.tools.Stopwatch;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/// Times the machine's GPU, on resident data, beside all its cores. It exits with 1 if an answer is wrong or a query
/// was left to the CPU.
public final class GpuBench {
    private static final String USAGE =
            "usage: bin/bench gpu [ROWS (1e8) [TPC-H's SCALE (10) [SECONDS FOR EACH TIME (0.5)]]]";
    private static final int FEWEST_ROUTED_ROWS = 1000;

    private static final List<Workload> OPERATORS = Stream.of(
                    Kind.SORT, Kind.FEW_GROUPS, Kind.MANY_GROUPS, Kind.LARGE_JOIN)
            .map(kind -> new Workload(kind, Values.INTEGERS))
            .toList();

    private static final List<Workload> ROUTED = Stream.concat(
                    OPERATORS.stream(),
                    Stream.of(new Workload(Kind.FILTER, Values.INTEGERS), new Workload(Kind.AGGREGATE, Values.FLOATS)))
            .toList();

    private final Device gpu;
    private final Stopwatch stopwatch;
    private final PrintStream out;
    private boolean sound = true;

    GpuBench(Device gpu, Stopwatch stopwatch, PrintStream out) {
        this.gpu = gpu;
        this.stopwatch = stopwatch;
        this.out = out;
    }

    public static void main(String[] arguments) {
        double[] values = {1e8, 10, 0.5};
        if (arguments.length > values.length
                || !Stream.of(arguments).allMatch(text -> text.matches("\\d+(\\.\\d+)?(e\\d)?"))) {
            System.err.println(USAGE);
            System.exit(2);
        }
        Arrays.setAll(values, i -> i < arguments.length ? Double.parseDouble(arguments[i]) : values[i]);
        try {
            GpuBench bench =
                    new GpuBench(Main.gpu(), new Stopwatch(Duration.ofMillis((long) (1000 * values[2]))), System.out);
            bench.operators((int) values[0]);
            for (Money money : Money.values()) {
                bench.tpch(values[1], money);
            }
            bench.router((int) values[0]);
            System.exit(bench.isSound() ? 0 : 1);
        } catch (DeviceException e) {
            System.err.println("error: " + e.getMessage());
            System.exit(1);
        }
    }

    boolean isSound() {
        return sound;
    }

    void operators(int rows) {
        Backend backend = Backend.of(Target.valueOf(gpu.name()));
        double bytes = 3.0 * Long.BYTES * rows;
        double bandwidth = backend.copyBytesPerSecond((long) bytes / 2);
        print(
                "%s beside %d threads; it copies %.1f GB/s, read and written",
                backend.describe(), Runtime.getRuntime().availableProcessors(), bandwidth / 1e9);
        heading(String.format(Locale.ROOT, "%,d rows", rows));
        Probes probes = new Probes(rows);
        // Nearly all rows pass, so every byte of the three columns is read.
        LazyFrame scan = probes.table(Values.INTEGERS)
                .lazy()
                .filter(col("few").gt(0).and(col("many").gt(0)))
                .select(col("value").mean());
        var _ = compare("filter and aggregate", scan);
        OPERATORS.forEach(workload -> {
            var _ = compare(workload.toString(), probes.query(workload));
        });
        print(
                "The filter and aggregate reads at %.0f%% of the copy bandwidth",
                100 * bytes * 1e9 / stopwatch.collect(scan, gpu) / bandwidth);
    }

    void tpch(double scale, Money money) {
        Tables tables = TpchFrames.generate(scale, money);
        heading("TPC-H at " + scale + ", " + money.name().toLowerCase(Locale.ROOT));
        DoubleSummaryStatistics logs = Tpch.QUERIES.stream()
                .mapToDouble(query -> Math.log(compare(query.name(), query.over(tables))))
                .summaryStatistics();
        print("%.2fx as the geometric mean; the worst is %.2fx", Math.exp(logs.getAverage()), Math.exp(logs.getMin()));
    }

    /// Prints the time of AUTO over that of the better device.
    void router(int mostRows) {
        print("%n%-28s %14s %10s %10s %10s %9s", "AUTO", "rows", "CPU ms", gpu + " ms", "AUTO ms", "over best");
        double worst = 0;
        for (long rows = FEWEST_ROUTED_ROWS; rows <= mostRows; rows *= 10) {
            Probes probes = new Probes((int) rows);
            for (Workload workload : ROUTED) {
                LazyFrame query = probes.query(workload);
                double cpu = stopwatch.collect(query, Device.CPU);
                double there = stopwatch.collect(query, gpu);
                double auto = stopwatch.collect(query, Device.AUTO);
                worst = Math.max(worst, auto / Math.min(cpu, there));
                print(
                        "%-28s %,14d %10.3f %10.3f %10.3f %8.2fx",
                        workload, rows, cpu / 1e6, there / 1e6, auto / 1e6, auto / Math.min(cpu, there));
            }
        }
        print("AUTO takes at most %.2f times as long as the better device", worst);
    }

    private void heading(String title) {
        print("%n%-28s %10s %10s %12s %8s", title, "CPU ms", gpu + " ms", "fetched ms", "ratio");
    }

    /// Gives the CPU's time over the GPU's. The time with the result fetched to the host is printed beside that.
    private double compare(String name, LazyFrame query) {
        QueryOptions options = QueryOptions.defaults().withDevice(gpu);
        Optional<String> fault = Results.fault(query, options);
        sound &= fault.isEmpty();
        double cpu = stopwatch.collect(query, Device.CPU);
        double there = stopwatch.compute(query, gpu);
        print(
                "%-28s %10.2f %10.2f %12.2f %7.2fx  %s",
                name, cpu / 1e6, there / 1e6, stopwatch.collect(query, gpu) / 1e6, cpu / there, fault.orElse(""));
        return cpu / there;
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void print(String format, Object... values) {
        out.println(String.format(Locale.ROOT, format, values).stripTrailing());
    }
}
