package io.broadhead.benchmarks;

import io.broadhead.benchmarks.worker.Query;
import io.broadhead.benchmarks.worker.Storage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// What to measure.
record Options(
        List<Part> parts,
        List<Engine> engines,
        List<Query> queries,
        List<Storage> storages,
        List<Money> monies,
        Writer writer,
        @Nullable Path flights,
        double scale,
        int threads,
        Duration period,
        List<String> jvmFlags) {

    static final String USAGE = """
            usage: bin/bench [--no-build] [-Dbroadhead.corpus=FOLDER] [OPTION VALUE]...
                   bin/bench [--no-build] kernels [JMH ARGUMENT]...

            The first five take a list with commas, and all of it by default.
              --parts     compare, shapes (a new query's first run in a warm JVM), loop (10,000 queries' memory)
              --engines   broadhead, duckdb, polars, polars-streaming
              --queries   q1, q6, flights
              --storage   memory, parquet
              --money     decimal, float64
              --writer    whose Parquet file of TPC-H every engine reads: duckdb (the default) or broadhead
              --flights   the file flights-3m.parquet; by default in flights/ under the corpus or $BROADHEAD_CORPUS
              --scale     TPC-H's scale factor (1)
              --threads   for every engine (all cores)
              --seconds   how long to measure each engine on each query, after warming up three times as long (2)
              --jvm       more flags for Broadhead's JVM, with spaces between them, such as a profiler's
            """;

    enum Part {
        COMPARE,
        SHAPES,
        LOOP
    }

    enum Money {
        DECIMAL,
        FLOAT64
    }

    enum Writer {
        DUCKDB,
        BROADHEAD
    }

    static Options parse(List<String> arguments) {
        Map<String, String> given = new HashMap<>();
        for (int i = 0; i < arguments.size(); i += 2) {
            if (i + 1 == arguments.size()) {
                throw new IllegalArgumentException(arguments.get(i) + " is not an option with a value");
            }
            given.put(arguments.get(i), arguments.get(i + 1));
        }
        String jvm = Objects.requireNonNullElse(given.remove("--jvm"), "");
        Options options = new Options(
                choose(Part.values(), given.remove("--parts")),
                choose(Engine.values(), given.remove("--engines")),
                choose(Query.values(), given.remove("--queries")),
                choose(Storage.values(), given.remove("--storage")),
                choose(Money.values(), given.remove("--money")),
                choose(Writer.values(), given.remove("--writer")).getFirst(),
                flights(given.remove("--flights")),
                positive(given.remove("--scale"), 1),
                (int) Math.ceil(
                        positive(given.remove("--threads"), Runtime.getRuntime().availableProcessors())),
                Duration.ofMillis((long) (1000 * positive(given.remove("--seconds"), 2))),
                Stream.of(jvm.split(" ", -1)).filter(flag -> !flag.isEmpty()).toList());
        if (!given.isEmpty()) {
            throw new IllegalArgumentException("no option " + String.join(" or ", given.keySet()));
        }
        return options;
    }

    /// How a constant is spelled on the command line and in reports.
    static String label(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static <E extends Enum<E>> List<E> choose(E[] all, @Nullable String labels) {
        if (labels == null) {
            return List.of(all);
        }
        List<String> known = Stream.of(all).map(Options::label).toList();
        List<E> chosen = new ArrayList<>();
        for (String label : labels.split(",", -1)) {
            if (!known.contains(label)) {
                throw new IllegalArgumentException("\"" + label + "\" is not one of " + known);
            }
            chosen.add(all[known.indexOf(label)]);
        }
        return chosen;
    }

    private static double positive(@Nullable String text, double fallback) {
        double value = text == null ? fallback : Double.parseDouble(text);
        if (!Double.isFinite(value) || value <= 0) {
            throw new IllegalArgumentException(text + " is not a positive number");
        }
        return value;
    }

    private static @Nullable Path flights(@Nullable String named) {
        String corpus = System.getProperty("broadhead.corpus", System.getenv("BROADHEAD_CORPUS"));
        Path file = named != null
                ? Path.of(named)
                : corpus != null ? Path.of(corpus, "flights", "flights-3m.parquet") : null;
        if (file != null && !Files.isRegularFile(file)) {
            throw new IllegalArgumentException("there is no file " + file);
        }
        return file;
    }
}
