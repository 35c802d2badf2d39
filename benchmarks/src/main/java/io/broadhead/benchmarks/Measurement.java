package io.broadhead.benchmarks;

import io.broadhead.benchmarks.worker.Worker;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// The figures of one engine on one workload. Times are in milliseconds.
///
/// @param cpu the mean time of all threads together in a warm run
/// @param mistake how a result differed from DuckDB's, if any did; the times then do not count
record Measurement(double first, double median, double cpu, double peakMegabytes, Optional<String> mistake) {
    private static final int LEAST_RUNS = 5;

    /// Where the engine has every core, the JIT needs several seconds to finish.
    static final int WARM_UP_PERIODS = 3;

    /// Runs the query once, then warms up, and then measures for a period.
    static Measurement take(WorkerProcess worker, Answer answer, Duration period) throws IOException {
        Worker.Reply first = worker.ask(Worker.Request.QUERY);
        List<Worker.Reply> warming = repeat(worker, Worker.Request.QUERY, period.multipliedBy(WARM_UP_PERIODS));
        Duration cpuBefore = worker.cpuTime();
        List<Worker.Reply> warm = repeat(worker, Worker.Request.QUERY, period);
        double cpu = worker.cpuTime().minus(cpuBefore).toNanos() / 1e6 / warm.size();
        double[] times =
                warm.stream().mapToDouble(Worker.Reply::millis).sorted().toArray();
        Optional<String> mistake = Stream.of(List.of(first), warming, warm)
                .flatMap(List::stream)
                .flatMap(reply -> answer.differenceFrom(reply.rows()).stream())
                .findFirst();
        return new Measurement(first.millis(), times[times.length / 2], cpu, worker.peakResident(), mistake);
    }

    static List<Worker.Reply> repeat(WorkerProcess worker, Worker.Request request, Duration period) throws IOException {
        List<Worker.Reply> replies = new ArrayList<>();
        long start = System.nanoTime();
        while (replies.size() < LEAST_RUNS || System.nanoTime() - start < period.toNanos()) {
            replies.add(worker.ask(request));
        }
        return replies;
    }

    /// What to print after the figures.
    String remark() {
        return mistake.map(difference -> "  WRONG: " + difference).orElse("");
    }
}
