package io.broadhead.benchmarks;

import io.broadhead.benchmarks.worker.Storage;
import java.io.IOException;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/// Times every engine on every workload, and reports the faster peer's time over Broadhead's.
final class Comparison {
    private Comparison() {}

    /// Tells whether Broadhead's results were all right.
    static boolean run(List<Workload> workloads, Options options) throws IOException {
        options.engines().stream()
                .filter(engine -> !engine.isInstalled())
                .forEach(engine ->
                        System.out.println(Options.label(engine) + " is left out: it needs Node 20 and npm."));
        System.out.printf(
                "%n%-21s %-17s %9s %9s %9s %8s%n", "query", "engine", "first ms", "warm ms", "cpu ms", "peak MB");
        Map<Workload, Double> ratios = new LinkedHashMap<>();
        boolean right = true;
        for (Workload workload : workloads) {
            Map<Engine, Measurement> results = measure(workload, options);
            Measurement ours = results.remove(Engine.BROADHEAD);
            right &= ours == null || ours.mistake().isEmpty();
            ratio(ours, List.copyOf(results.values())).ifPresent(ratio -> {
                ratios.put(workload, ratio);
                System.out.printf(Locale.ROOT, "%-21s %-17s %18.2fx%n", workload.label(), "faster peer/ours", ratio);
            });
        }
        System.out.println();
        for (Storage storage : options.storages()) {
            for (Options.Money money : options.monies()) {
                summary(ratios, storage, money).ifPresent(System.out::println);
            }
        }
        return right;
    }

    private static Map<Engine, Measurement> measure(Workload workload, Options options) throws IOException {
        Answer answer = Answer.of(workload, options);
        Map<Engine, Measurement> results = new EnumMap<>(Engine.class);
        for (Engine engine :
                options.engines().stream().filter(Engine::isInstalled).toList()) {
            try (WorkerProcess worker = engine.start(workload, options)) {
                Measurement result = Measurement.take(worker, answer, options.period());
                results.put(engine, result);
                System.out.printf(
                        Locale.ROOT,
                        "%-21s %-17s %9.1f %9.1f %9.1f %8.0f%s%n",
                        workload.label(),
                        Options.label(engine),
                        result.first(),
                        result.median(),
                        result.cpu(),
                        result.peakMegabytes(),
                        result.remark());
            }
        }
        return results;
    }

    static OptionalDouble ratio(@Nullable Measurement ours, List<Measurement> peers) {
        if (ours == null || ours.mistake().isPresent()) {
            return OptionalDouble.empty();
        }
        return peers.stream()
                .filter(peer -> peer.mistake().isEmpty())
                .mapToDouble(peer -> peer.median() / ours.median())
                .min();
    }

    /// The geometric mean of one suite, and its worst query. A query without money belongs to both suites.
    static Optional<String> summary(Map<Workload, Double> ratios, Storage storage, Options.Money money) {
        List<Map.Entry<Workload, Double>> suite = ratios.entrySet().stream()
                .filter(entry -> entry.getKey().storage() == storage)
                .filter(entry ->
                        entry.getKey().money() == null || entry.getKey().money() == money)
                .toList();
        double mean = Math.exp(suite.stream()
                .mapToDouble(entry -> Math.log(entry.getValue()))
                .average()
                .orElse(0));
        return suite.stream()
                .min(Map.Entry.comparingByValue())
                .map(worst -> String.format(
                        Locale.ROOT,
                        "%s, %s: %.2fx as the geometric mean of %d; the worst is %s at %.2fx",
                        Options.label(storage),
                        Options.label(money),
                        mean,
                        suite.size(),
                        Options.label(worst.getKey().query()),
                        worst.getValue()));
    }
}
