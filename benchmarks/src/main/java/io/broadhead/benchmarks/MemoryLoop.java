package io.broadhead.benchmarks;

import io.broadhead.benchmarks.worker.Storage;
import io.broadhead.benchmarks.worker.Worker;
import java.io.IOException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/// Watches resident memory while 10,000 queries drop their results.
final class MemoryLoop {
    private static final int SAMPLES = 10;
    private static final int QUERIES_PER_SAMPLE = 1000;

    private MemoryLoop() {}

    /// Runs once for each storage, on the data of its first workload.
    static void run(List<Workload> workloads, Options options) throws IOException {
        System.out.printf("%nresident MB after each %d queries that drop their results%n", QUERIES_PER_SAMPLE);
        Set<Storage> storages = EnumSet.noneOf(Storage.class);
        for (Workload workload : workloads) {
            if (storages.add(workload.storage())) {
                watch(workload, options);
            }
        }
    }

    private static void watch(Workload workload, Options options) throws IOException {
        double[] resident = new double[SAMPLES];
        try (WorkerProcess worker = Engine.BROADHEAD.start(workload.job(options), options)) {
            for (int sample = 0; sample < SAMPLES; sample++) {
                for (int i = 0; i < QUERIES_PER_SAMPLE; i++) {
                    var _ = worker.ask(
                            Worker.Action.DROPPED_RESULT, workload.queries().getFirst());
                }
                resident[sample] = worker.resident();
            }
        }
        System.out.printf(
                Locale.ROOT,
                "%-8s%s; the second half's peak is %+.0f MB from the first's%n",
                Options.label(workload.storage()),
                Arrays.stream(resident)
                        .mapToObj(value -> " " + Math.round(value))
                        .collect(Collectors.joining()),
                peak(resident, SAMPLES / 2, SAMPLES) - peak(resident, 0, SAMPLES / 2));
    }

    private static double peak(double[] values, int from, int to) {
        return Arrays.stream(values, from, to).max().orElseThrow();
    }
}
