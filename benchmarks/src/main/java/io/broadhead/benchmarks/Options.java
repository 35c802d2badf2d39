package io.broadhead.benchmarks;

import io.broadhead.benchmarks.data.Money;
import io.broadhead.benchmarks.data.TableFile;
import io.broadhead.benchmarks.queries.Query;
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
///
/// @param queries the chosen ones, or none for all
/// @param storages the chosen ones, or none for each suite's own
record Options(
        List<Part> parts,
        List<Suite> suites,
        List<Engine> engines,
        List<Query> queries,
        List<Storage> storages,
        List<Money> monies,
        Writer writer,
        @Nullable Path flights,
        double scale,
        long rows,
        int threads,
        @Nullable Duration period,
        List<String> jvmFlags) {
    static final String USAGE = """
            usage: bin/bench [--no-build] [-Dbroadhead.corpus=FOLDER] [OPTION VALUE]...
                   bin/bench [--no-build] kernels [JMH ARGUMENT]...
                   bin/bench [--no-build] gpu [ROWS [SCALE [SECONDS]]]

            The first six take a list with commas, and all of it by default.
              --parts     compare, shapes (a new query's first run in a warm JVM), loop (10,000 queries' memory),
                          growth (time and memory at ten times the rows), calls (functions on 1,000 rows); only
                          compare if --suites is given
              --suites    what to compare: basics (q1, q6 and flights), tpch, h2o-groupby, h2o-join, functions, files
              --engines   broadhead, duckdb, polars, polars-streaming; for functions also series and pyarrow
              --queries   q1 to q22, flights, g1 to g10, j1 to j5; for growth, join, semi, group or sort with
                          -random, -equal, -sorted or -strided; functions such as math.add, math.add-nulls or math.*;
                          for files, read- or write- with h2o, lineitem, texts or wide
              --storage   memory, parquet, csv, ndjson; by default basics also run from parquet, and files from each
              --money     decimal, float64
              --writer    whose Parquet files every engine reads: duckdb (the default) or broadhead
              --flights   the file flights-3m.parquet; by default in flights/ under the corpus or $BROADHEAD_CORPUS
              --scale     TPC-H's scale factor (1)
              --rows      of the h2o and function tables, and of growth's larger ones (1e7)
              --threads   for every engine (all cores)
              --seconds   how long to measure each engine on each query, once warm (basics and files 2,
                          functions 0.1, else 0.4)
              --jvm       more flags for Broadhead's JVM, with spaces between them, such as a profiler's
            """;

    enum Part {
        COMPARE,
        SHAPES,
        LOOP,
        GROWTH,
        CALLS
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
        String queries = given.remove("--queries");
        String storages = given.remove("--storage");
        String seconds = given.remove("--seconds");
        if (given.containsKey("--suites")) {
            given.putIfAbsent("--parts", label(Part.COMPARE));
        }
        Options options = new Options(
                choose(Part.values(), given.remove("--parts")),
                choose(Suite.values(), given.remove("--suites")),
                choose(Engine.values(), given.remove("--engines")),
                queries == null
                        ? List.of()
                        : Stream.of(queries.split(",", -1))
                                .flatMap(pattern -> Query.matching(pattern).stream())
                                .toList(),
                storages == null ? List.of() : choose(Storage.values(), storages),
                choose(Money.values(), given.remove("--money")),
                choose(Writer.values(), given.remove("--writer")).getFirst(),
                flights(given.remove("--flights")),
                positive(given.remove("--scale"), 1),
                (long) Math.ceil(positive(given.remove("--rows"), 1e7)),
                (int) Math.ceil(
                        positive(given.remove("--threads"), Runtime.getRuntime().availableProcessors())),
                seconds == null ? null : Duration.ofMillis((long) (1000 * positive(seconds, 0))),
                Stream.of(jvm.split(" ", -1)).filter(flag -> !flag.isEmpty()).toList());
        if (!given.isEmpty()) {
            throw new IllegalArgumentException("no option " + String.join(" or ", given.keySet()));
        }
        return options;
    }

    boolean selects(Query query) {
        return queries.isEmpty() || queries.contains(query);
    }

    List<Storage> storages(Suite suite) {
        return storages.isEmpty() ? suite.storages() : storages;
    }

    Duration period(Suite suite) {
        return period == null ? suite.period() : period;
    }

    /// Generated tables, in the chosen writer's files.
    List<TableFile> written(List<TableFile> tables) {
        return writer == Writer.DUCKDB
                ? tables
                : tables.stream().map(TableFile::rewritten).toList();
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
