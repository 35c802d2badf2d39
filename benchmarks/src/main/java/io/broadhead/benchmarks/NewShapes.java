package io.broadhead.benchmarks;

import io.broadhead.benchmarks.queries.Query;
import io.broadhead.benchmarks.worker.Worker;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/// Measures what a query's first run costs in a JVM that other queries have warmed, as in a notebook.
final class NewShapes {
    private NewShapes() {}

    /// Tells whether the results were all right.
    static boolean run(List<Workload> workloads, Options options) throws IOException {
        System.out.printf("%n%-39s %9s %9s %9s%n", "a new shape in a warm JVM", "first ms", "warm ms", "extra ms");
        boolean right = true;
        for (Workload workload : workloads) {
            Query query = workload.queries().getFirst();
            Answer answer = Answer.of(workload.job(options), workload.queries(), options)
                    .getFirst();
            Duration period = options.period(workload.suite());
            try (WorkerProcess worker = Engine.BROADHEAD.start(workload.job(options), options)) {
                var _ = Measurement.repeat(
                        worker, Worker.Action.OTHER_SHAPES, query, 1, period.multipliedBy(Measurement.WARM_UP_PERIODS));
                Measurement result = Measurement.take(worker, query, answer, period);
                right &= result.mistake().isEmpty();
                System.out.printf(
                        Locale.ROOT,
                        "%-39s %9.1f %9.1f %9.1f%s%n",
                        workload.label(query),
                        result.first(),
                        result.median(),
                        result.first() - result.median(),
                        result.remark());
            }
        }
        return right;
    }
}
