package io.broadhead.benchmarks;

import io.broadhead.benchmarks.data.Folder;
import io.broadhead.benchmarks.functions.Call;
import io.broadhead.benchmarks.queries.Query;
import io.broadhead.benchmarks.worker.BroadheadWorker;
import io.broadhead.benchmarks.worker.DuckDbWorker;
import io.broadhead.benchmarks.worker.SeriesWorker;
import io.broadhead.benchmarks.worker.Worker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The contenders, and how each one's process is started.
enum Engine {
    BROADHEAD,
    /// Broadhead again, through the eager methods of `Series`.
    SERIES,
    DUCKDB,
    POLARS,
    POLARS_STREAMING,
    PYARROW;

    static Path root() {
        return Path.of(System.getProperty("broadhead.root", "."));
    }

    boolean isInstalled() {
        return switch (this) {
            case BROADHEAD, SERIES, DUCKDB -> true;
            case POLARS, POLARS_STREAMING -> Files.isDirectory(polars().resolve("node_modules/nodejs-polars"));
            case PYARROW -> !python().isEmpty();
        };
    }

    private static String python() {
        return System.getProperty("broadhead.python", "");
    }

    boolean isOurs() {
        return this == BROADHEAD || this == SERIES;
    }

    boolean runs(Query query) {
        return switch (this) {
            case BROADHEAD, DUCKDB -> true;
            case SERIES -> query.single() != null;
            case POLARS, POLARS_STREAMING -> query.single() == null || code(query) != null;
            case PYARROW -> code(query) != null;
        };
    }

    /// How this engine spells a single function, if it takes that as code.
    @Nullable
    String code(Query query) {
        return query.single() instanceof Query.Single(var _, Call call)
                ? this == PYARROW ? call.pyarrow() : call.polars()
                : null;
    }

    /// Where generated tables are kept.
    static Folder data() {
        return new Folder(root().resolve(".tools/bench"));
    }

    WorkerProcess start(Worker.Job job, Options options) throws IOException {
        List<String> command = new ArrayList<>(
                switch (this) {
                    case BROADHEAD -> java(BroadheadWorker.class, options.jvmFlags());
                    case SERIES ->
                        java(
                                SeriesWorker.class,
                                Stream.concat(
                                                Stream.of("-XX:ActiveProcessorCount=" + job.threads()),
                                                options.jvmFlags().stream())
                                        .toList());
                    case PYARROW ->
                        List.of(
                                python(),
                                root().resolve("benchmarks/pyarrow/worker.py").toString());
                    case DUCKDB -> java(DuckDbWorker.class, List.of());
                    case POLARS -> node("in-memory");
                    case POLARS_STREAMING -> node("streaming");
                });
        command.add(Worker.JSON.writeValueAsString(job));
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put("POLARS_MAX_THREADS", Integer.toString(job.threads()));
        return new WorkerProcess(this, builder.start());
    }

    private static List<String> node(String engine) {
        return List.of("node", "--expose-gc", polars().resolve("worker.mjs").toString(), engine);
    }

    private static Path polars() {
        return root().resolve("benchmarks/polars");
    }

    /// A command that runs a class with the two flags that the README gives.
    private static List<String> java(Class<?> main, List<String> flags) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "--add-modules=jdk.incubator.vector",
                "--class-path=" + System.getProperty("java.class.path")));
        command.addAll(flags);
        command.add(main.getName());
        return command;
    }
}
