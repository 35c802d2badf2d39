package io.broadhead.benchmarks;

import io.broadhead.benchmarks.data.Folder;
import io.broadhead.benchmarks.worker.BroadheadWorker;
import io.broadhead.benchmarks.worker.DuckDbWorker;
import io.broadhead.benchmarks.worker.Worker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/// The contenders, and how each one's process is started.
enum Engine {
    BROADHEAD,
    DUCKDB,
    POLARS,
    POLARS_STREAMING;

    static Path root() {
        return Path.of(System.getProperty("broadhead.root", "."));
    }

    boolean isInstalled() {
        return this == BROADHEAD || this == DUCKDB || Files.isDirectory(polars().resolve("node_modules/nodejs-polars"));
    }

    /// Where generated tables are kept.
    static Folder data() {
        return new Folder(root().resolve(".tools/bench"));
    }

    WorkerProcess start(Worker.Job job, Options options) throws IOException {
        List<String> command = new ArrayList<>(
                switch (this) {
                    case BROADHEAD -> java(BroadheadWorker.class, options.jvmFlags());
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
