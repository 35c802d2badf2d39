package io.broadhead.benchmarks;

import io.broadhead.benchmarks.data.Money;
import io.broadhead.benchmarks.queries.Query;
import io.broadhead.benchmarks.worker.Storage;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Every engine's figures on one query.
record Standing(Workload workload, Query query, Map<Engine, Measurement> results) {
    static final String HEADING = String.format(
            "%-22s %9s %9s %9s %9s %7s %8s %10s",
            "query", "first ms", "warm ms", "duckdb", "polars", "ratio", "peak MB", "polars MB");

    static final String FUNCTION_HEADING = String.format(
            "%-26s %9s %9s %9s %9s %9s %7s %7s",
            "function", "lazy ms", "series", "duckdb", "polars", "pyarrow", "lazy", "series");

    static final String SIZE_HEADING =
            String.format("%-22s %9s %9s %9s %14s", "query", "file MB", "duckdb", "polars", "over smaller");

    /// The faster peer's time over Broadhead's. A wrong result does not count.
    OptionalDouble ratio() {
        return ratio(Engine.BROADHEAD);
    }

    private OptionalDouble ratio(Engine through) {
        return right(through)
                .flatMapToDouble(ours -> right(Engine.DUCKDB, Engine.POLARS, Engine.POLARS_STREAMING, Engine.PYARROW)
                        .mapToDouble(peer -> peer.median() / ours.median()))
                .min();
    }

    /// Polars' figures are those of its faster engine.
    String line() {
        Optional<Measurement> ours = right(Engine.BROADHEAD).findFirst();
        Optional<Measurement> polars =
                right(Engine.POLARS, Engine.POLARS_STREAMING).min(Comparator.comparingDouble(Measurement::median));
        return String.format(
                "%-22s %9s %9s %9s %9s %7s %8s %10s",
                workload.label(query),
                figure("%.1f", ours.map(Measurement::first)),
                figure("%.1f", ours.map(Measurement::median)),
                figure("%.1f", right(Engine.DUCKDB).findFirst().map(Measurement::median)),
                figure("%.1f", polars.map(Measurement::median)),
                figure("%.2fx", ratio().stream().boxed().findFirst()),
                figure("%.0f", ours.map(Measurement::peakMegabytes)),
                figure("%.0f", polars.map(Measurement::peakMegabytes)));
    }

    String functionLine() {
        return String.format(
                "%-26s %9s %9s %9s %9s %9s %7s %7s",
                query,
                least(Engine.BROADHEAD),
                least(Engine.SERIES),
                least(Engine.DUCKDB),
                least(Engine.POLARS, Engine.POLARS_STREAMING),
                least(Engine.PYARROW),
                figure("%.2fx", ratio().stream().boxed().findFirst()),
                figure("%.2fx", ratio(Engine.SERIES).stream().boxed().findFirst()));
    }

    /// The sizes of the written files, and Broadhead's over the smaller peer's.
    String sizeLine() {
        Optional<Double> ours = smallest(Engine.BROADHEAD);
        Optional<Double> theirs = smallest(Engine.DUCKDB, Engine.POLARS, Engine.POLARS_STREAMING);
        return String.format(
                "%-22s %9s %9s %9s %14s",
                workload.label(query),
                figure("%.1f", ours),
                figure("%.1f", smallest(Engine.DUCKDB)),
                figure("%.1f", smallest(Engine.POLARS, Engine.POLARS_STREAMING)),
                figure("%.2fx", ours.flatMap(size -> theirs.map(peer -> size / peer))));
    }

    private Optional<Double> smallest(Engine... engines) {
        return right(engines).map(Measurement::fileMegabytes).min(Comparator.naturalOrder());
    }

    private String least(Engine... engines) {
        return figure("%.1f", right(engines).map(Measurement::median).min(Comparator.naturalOrder()));
    }

    static double geometricMean(DoubleStream ratios) {
        return Math.exp(ratios.map(Math::log).average().orElse(0));
    }

    /// The geometric mean of one suite, and its worst query. A query without money counts under either kind.
    static Optional<String> summary(List<Standing> standings, Storage storage, @Nullable Money money) {
        return summary(standings, storage, money, Engine.BROADHEAD);
    }

    static Optional<String> summary(List<Standing> standings, Storage storage, @Nullable Money money, Engine through) {
        List<Standing> counted = standings.stream()
                .filter(one ->
                        one.workload.storage() == storage && one.ratio(through).isPresent())
                .filter(one -> one.workload.money() == null || one.workload.money() == money)
                .toList();
        double mean = geometricMean(
                counted.stream().mapToDouble(one -> one.ratio(through).orElseThrow()));
        return counted.stream()
                .min(Comparator.comparingDouble(one -> one.ratio(through).orElseThrow()))
                .map(worst -> String.format(
                        Locale.ROOT,
                        "%s, %s%s: %.2fx as the geometric mean of %d; the worst is %s at %.2fx",
                        Options.label(worst.workload.suite()),
                        through == Engine.SERIES ? "series" : Options.label(storage),
                        money == null ? "" : ", " + Options.label(money),
                        mean,
                        counted.size(),
                        worst.query,
                        worst.ratio(through).orElseThrow()));
    }

    private Stream<Measurement> right(Engine... engines) {
        return Stream.of(engines)
                .map(results::get)
                .filter(result -> result != null && result.mistake().isEmpty());
    }

    private static String figure(String format, Optional<Double> value) {
        return value.map(number -> String.format(Locale.ROOT, format, number)).orElse("-");
    }
}
