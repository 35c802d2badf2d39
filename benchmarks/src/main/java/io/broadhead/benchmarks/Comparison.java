package io.broadhead.benchmarks;

import io.broadhead.benchmarks.data.Money;
import io.broadhead.benchmarks.queries.Query;
import io.broadhead.benchmarks.queries.Transfers;
import io.broadhead.benchmarks.worker.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/// Times every engine on every query of a suite, and reports the faster peer's time over Broadhead's.
final class Comparison {
    private Comparison() {}

    /// Tells whether Broadhead's results were all right.
    static boolean run(Suite suite, Options options) throws IOException {
        List<Workload> workloads = Workload.prepare(suite, options);
        if (workloads.isEmpty()) {
            return true;
        }
        System.out.printf(
                "%n%-26s %-17s %9s %9s %9s %8s%n",
                Options.label(suite), "engine", "first ms", "warm ms", "cpu ms", "peak MB");
        List<Standing> standings = new ArrayList<>();
        for (Workload workload : workloads) {
            standings.addAll(measure(workload, options));
        }
        boolean single = suite == Suite.FUNCTIONS;
        System.out.printf("%n%s%n", single ? Standing.FUNCTION_HEADING : Standing.HEADING);
        standings.forEach(standing -> System.out.println(single ? standing.functionLine() : standing.line()));
        System.out.println();
        List<Standing> writes =
                standings.stream().filter(one -> Transfers.writes(one.query())).toList();
        if (!writes.isEmpty()) {
            System.out.println(Standing.SIZE_HEADING);
            writes.forEach(standing -> System.out.println(standing.sizeLine()));
            System.out.println();
        }
        List<Money> monies = workloads.stream()
                .map(Workload::money)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        for (Storage storage : options.storages(suite)) {
            if (monies.isEmpty()) {
                Standing.summary(standings, storage, null).ifPresent(System.out::println);
                Standing.summary(standings, storage, null, Engine.SERIES).ifPresent(System.out::println);
            }
            monies.forEach(money -> Standing.summary(standings, storage, money).ifPresent(System.out::println));
        }
        return standings.stream()
                .flatMap(standing -> standing.results().entrySet().stream())
                .allMatch(result ->
                        !result.getKey().isOurs() || result.getValue().mistake().isEmpty());
    }

    private static List<Standing> measure(Workload workload, Options options) throws IOException {
        List<Answer> answers = Answer.of(workload.job(options), workload.queries(), options);
        List<Standing> standings = workload.queries().stream()
                .map(query -> new Standing(workload, query, new EnumMap<>(Engine.class)))
                .toList();
        for (Engine engine : options.engines().stream()
                .filter(one -> one.isInstalled() && workload.queries().stream().anyMatch(one::runs))
                .toList()) {
            try (WorkerProcess worker = engine.start(workload.job(options), options)) {
                for (int i = 0; i < answers.size(); i++) {
                    Query query = workload.queries().get(i);
                    if (!engine.runs(query)) {
                        continue;
                    }
                    Measurement result = Measurement.take(
                                    worker, query, answers.get(i), options.period(workload.suite()))
                            .having(workload.job(options).output());
                    standings.get(i).results().put(engine, result);
                    System.out.printf(
                            Locale.ROOT,
                            "%-26s %-17s %9.1f %9.1f %9.1f %8.0f%s%n",
                            workload.label(query),
                            Options.label(engine),
                            result.first(),
                            result.median(),
                            result.cpu(),
                            result.peakMegabytes(),
                            result.remark());
                }
            }
        }
        return standings;
    }
}
