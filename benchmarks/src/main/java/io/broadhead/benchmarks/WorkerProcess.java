package io.broadhead.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.benchmarks.queries.Query;
import io.broadhead.benchmarks.worker.Worker;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/// The driver's end of a [Worker].
final class WorkerProcess implements AutoCloseable {
    /// What Linux takes as the order to forget a peak.
    private static final String RESET_PEAK = "5";

    private final Engine engine;
    private final Process process;
    private int runs = 1;

    WorkerProcess(Engine engine, Process process) {
        this.engine = engine;
        this.process = process;
    }

    /// Makes each request for a run stand for so many, whose mean time is given.
    WorkerProcess repeating(int count) {
        runs = count;
        return this;
    }

    Engine engine() {
        return engine;
    }

    Worker.Reply ask(Worker.Action action, Query query) throws IOException {
        String request = Worker.JSON.writeValueAsString(new Worker.Request(
                action,
                query.name(),
                query.check(),
                runs,
                query.single() == null ? null : query.single().table(),
                engine.code(query)));
        process.outputWriter(UTF_8).append(request).append('\n').flush();
        for (String line = readLine(); line != null; line = readLine()) {
            if (line.startsWith("{")) {
                return Worker.JSON.readValue(line, Worker.Reply.class);
            }
            relay(line);
        }
        throw new IOException(Options.label(engine) + " stopped without an answer to " + query);
    }

    /// Passes on an error or a profiler's output, without the warning that every JVM starts with.
    private static void relay(String line) {
        if (!line.startsWith("WARNING: Using incubator modules")) {
            System.err.println(line);
        }
    }

    private @Nullable String readLine() throws IOException {
        return process.inputReader(UTF_8).readLine();
    }

    /// The time that all its threads have run so far.
    Duration cpuTime() {
        return process.info().totalCpuDuration().orElse(Duration.ZERO);
    }

    /// Its resident memory in megabytes.
    double resident() throws IOException {
        return hasStatus() ? status("VmRSS:") : askPs();
    }

    /// Starts a new period for [#peakResident].
    void resetPeak() throws IOException {
        if (hasStatus()) {
            Files.writeString(proc("clear_refs"), RESET_PEAK);
        }
    }

    private Path proc(String file) {
        return Path.of("/proc", Long.toString(process.pid()), file);
    }

    /// The most that it has had resident. Only Linux records that, so elsewhere this is the present figure.
    double peakResident() throws IOException {
        return hasStatus() ? status("VmHWM:") : askPs();
    }

    private static boolean hasStatus() {
        return Files.exists(Path.of("/proc/self/status"));
    }

    private double status(String field) throws IOException {
        return megabytes(Files.readAllLines(proc("status")).stream()
                .filter(line -> line.startsWith(field))
                .findFirst()
                .orElseThrow());
    }

    private double askPs() throws IOException {
        Process ps = new ProcessBuilder("ps", "-o", "rss=", "-p", Long.toString(process.pid())).start();
        try (BufferedReader output = ps.inputReader(UTF_8)) {
            return megabytes(output.readAllAsString());
        }
    }

    private static double megabytes(String kibibytes) {
        return Long.parseLong(kibibytes.replaceAll("\\D", "")) * 1024 / 1e6;
    }

    @Override
    public void close() throws IOException {
        process.getOutputStream().close();
        process.inputReader(UTF_8).lines().forEach(WorkerProcess::relay);
        process.onExit().join();
    }
}
