package io.broadhead.benchmarks;

import io.broadhead.benchmarks.queries.Query;
import io.broadhead.benchmarks.worker.Worker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/// The figures of one engine on one query. Times are in milliseconds.
///
/// @param cpu the mean time of all threads together in a warm run
/// @param peakMegabytes the most that the process had resident during the warm runs, its tables included
/// @param mistake how a result differed from DuckDB's, if one did; the times then do not count
/// @param fileMegabytes the size of the file that the query wrote, or 0
record Measurement(
        double first, double median, double cpu, double peakMegabytes, Optional<String> mistake, double fileMegabytes) {
    private static final int LEAST_RUNS = 3;

    /// Where the engine has every core, the JIT needs several seconds to finish.
    static final int WARM_UP_PERIODS = 3;

    Measurement(double first, double median, double cpu, double peakMegabytes, Optional<String> mistake) {
        this(first, median, cpu, peakMegabytes, mistake, 0);
    }

    /// Runs the query once, then warms up, and then measures for a period. The first and the last result are
    /// checked.
    static Measurement take(WorkerProcess worker, Query query, Answer answer, Duration period) throws IOException {
        Worker.Reply first = worker.ask(Worker.Action.RUN, query);
        if (first.failure() != null) {
            return new Measurement(0, 0, 0, 0, Optional.of(first.failure()));
        }
        Optional<String> mistake = check(worker, query, answer);
        var _ = repeat(
                worker,
                Worker.Action.RUN,
                query,
                1,
                period.multipliedBy(worker.engine().isOurs() ? WARM_UP_PERIODS : 1));
        worker.resetPeak();
        Duration cpuBefore = worker.cpuTime();
        double[] times = repeat(worker, Worker.Action.RUN, query, LEAST_RUNS, period);
        double cpu = worker.cpuTime().minus(cpuBefore).toNanos() / 1e6 / times.length;
        double peak = worker.peakResident();
        return new Measurement(
                first.millis(),
                times[times.length / 2],
                cpu,
                peak,
                mistake.isPresent() ? mistake : check(worker, query, answer));
    }

    private static Optional<String> check(WorkerProcess worker, Query query, Answer answer) throws IOException {
        return worker.engine() == Engine.DUCKDB
                ? Optional.empty()
                : answer.differenceFrom(worker.ask(Worker.Action.SHOW, query).rows());
    }

    /// Gives the times in ascending order.
    static double[] repeat(WorkerProcess worker, Worker.Action action, Query query, int leastRuns, Duration period)
            throws IOException {
        DoubleStream.Builder times = DoubleStream.builder();
        long start = System.nanoTime();
        for (int runs = 0; runs < leastRuns || System.nanoTime() - start < period.toNanos(); runs++) {
            times.add(worker.ask(action, query).millis());
        }
        return times.build().sorted().toArray();
    }

    /// These figures with the size of the file that the runs wrote, if they wrote one.
    Measurement having(@Nullable Path written) throws IOException {
        return written == null || mistake.isPresent()
                ? this
                : new Measurement(first, median, cpu, peakMegabytes, mistake, Files.size(written) / 1e6);
    }

    /// What to print after the figures.
    String remark() {
        return mistake.map(difference -> "  WRONG: " + difference).orElse("");
    }
}
