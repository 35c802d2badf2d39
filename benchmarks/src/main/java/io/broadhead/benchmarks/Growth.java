package io.broadhead.benchmarks;

import io.broadhead.benchmarks.data.KeyFiles;
import io.broadhead.benchmarks.queries.KeyPatterns;
import io.broadhead.benchmarks.queries.Query;
import io.broadhead.benchmarks.worker.Storage;
import io.broadhead.benchmarks.worker.Worker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/// Shows how Broadhead's time and memory grow at ten times the rows, on keys of each pattern.
final class Growth {
    private static final int FACTOR = 10;
    private static final int FEW_ROWS = 1000;

    private Growth() {}

    /// Tells whether the results were all right.
    static boolean run(Options options) throws IOException {
        List<Query> queries =
                KeyPatterns.QUERIES.stream().filter(options::selects).toList();
        if (queries.isEmpty()) {
            return true;
        }
        double idle =
                measure(queries.subList(0, 1), FEW_ROWS, options).getFirst().peakMegabytes();
        List<Measurement> smaller = measure(queries, options.rows() / FACTOR, options);
        List<Measurement> larger = measure(queries, options.rows(), options);
        System.out.printf(
                Locale.ROOT,
                "%nfrom %,d rows to %,d; memory is the peak above the %.0f MB that a query of %,d rows has%n",
                options.rows() / FACTOR,
                options.rows(),
                idle,
                FEW_ROWS);
        System.out.printf("%-14s %9s %9s %7s %8s %8s %7s%n", "query", "warm ms", "to", "growth", "MB", "to", "growth");
        for (int i = 0; i < queries.size(); i++) {
            Measurement from = smaller.get(i);
            Measurement to = larger.get(i);
            double before = from.peakMegabytes() - idle;
            double after = to.peakMegabytes() - idle;
            System.out.printf(
                    Locale.ROOT,
                    "%-14s %9.1f %9.1f %6.1fx %8.0f %8.0f %6.1fx%s%s%n",
                    queries.get(i),
                    from.median(),
                    to.median(),
                    to.median() / from.median(),
                    before,
                    after,
                    after / before,
                    from.remark(),
                    to.remark());
        }
        return Stream.concat(smaller.stream(), larger.stream())
                .allMatch(result -> result.mistake().isEmpty());
    }

    /// Each query has a process to itself, so that its peak owes nothing to another's.
    private static List<Measurement> measure(List<Query> queries, long rows, Options options) throws IOException {
        Worker.Job job = new Worker.Job(KeyFiles.of(Engine.data(), rows), Storage.MEMORY, options.threads());
        List<Answer> answers = Answer.of(job, queries, options);
        List<Measurement> results = new ArrayList<>();
        for (int i = 0; i < queries.size(); i++) {
            try (WorkerProcess worker = Engine.BROADHEAD.start(job, options)) {
                results.add(Measurement.take(worker, queries.get(i), answers.get(i), options.period(Suite.H2O_JOIN)));
            }
        }
        return results;
    }
}
