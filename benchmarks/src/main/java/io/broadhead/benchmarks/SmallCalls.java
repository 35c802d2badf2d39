package io.broadhead.benchmarks;

import io.broadhead.benchmarks.queries.Query;
import io.broadhead.benchmarks.worker.Storage;
import io.broadhead.benchmarks.worker.Worker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/// Times warm calls of `Series` methods on few rows, where the cost of a call is all that shows, beside pyarrow's.
final class SmallCalls {
    private static final int ROWS = 1000;

    private SmallCalls() {}

    /// Tells whether the results were all right.
    static boolean run(Options options) throws IOException {
        List<Query> queries = Suite.FUNCTIONS.queries().stream()
                .filter(options::selects)
                .filter(Engine.PYARROW::runs)
                .toList();
        if (queries.isEmpty()) {
            return true;
        }
        Worker.Job job = new Worker.Job(Workload.functionTables(queries, ROWS), Storage.MEMORY, options.threads());
        List<Answer> answers = Answer.of(job, queries, options);
        List<Measurement> ours = measure(Engine.SERIES, job, queries, answers, options);
        List<Measurement> theirs = measure(Engine.PYARROW, job, queries, answers, options);
        System.out.printf("%n%-30s %9s %10s %7s%n", "a call on " + ROWS + " rows", "series us", "pyarrow us", "ratio");
        double[] ratios = new double[queries.size()];
        for (int i = 0; i < ratios.length; i++) {
            ratios[i] = theirs.get(i).median() / ours.get(i).median();
            System.out.printf(
                    Locale.ROOT,
                    "%-30s %9.1f %10.1f %6.2fx%s%s%n",
                    queries.get(i),
                    1000 * ours.get(i).median(),
                    1000 * theirs.get(i).median(),
                    ratios[i],
                    ours.get(i).remark(),
                    theirs.get(i).remark());
        }
        System.out.printf(
                Locale.ROOT,
                "%ncalls: %.2fx as the geometric mean of %d; %d take more than twice pyarrow's time%n",
                Standing.geometricMean(Arrays.stream(ratios)),
                ratios.length,
                Arrays.stream(ratios).filter(ratio -> ratio < 0.5).count());
        return ours.stream().allMatch(result -> result.mistake().isEmpty());
    }

    private static List<Measurement> measure(
            Engine engine, Worker.Job job, List<Query> queries, List<Answer> answers, Options options)
            throws IOException {
        List<Measurement> results = new ArrayList<>();
        try (WorkerProcess worker = engine.start(job, options).repeating(ROWS)) {
            for (int i = 0; i < queries.size(); i++) {
                results.add(Measurement.take(worker, queries.get(i), answers.get(i), options.period(Suite.FUNCTIONS)));
            }
        }
        return results;
    }
}
