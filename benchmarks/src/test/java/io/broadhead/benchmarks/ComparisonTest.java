package io.broadhead.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.benchmarks.worker.Query;
import io.broadhead.benchmarks.worker.Storage;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ComparisonTest {
    private static Measurement taking(double millis, String mistake) {
        return new Measurement(0, millis, 0, 0, Optional.ofNullable(mistake));
    }

    private static Workload workload(Query query, Options.Money money) {
        return new Workload(query, Storage.MEMORY, money, Path.of(""));
    }

    @Test
    void theRatioIsToTheFasterPeerThatWasRight() {
        List<Measurement> peers = List.of(taking(40, null), taking(30, null), taking(5, "wrong"));
        assertThat(Comparison.ratio(taking(10, null), peers)).hasValue(3);
        assertThat(Comparison.ratio(taking(10, "wrong"), peers)).isEmpty();
    }

    @Test
    void aSuiteGivesItsGeometricMeanAndItsWorstQuery() {
        Map<Workload, Double> ratios = Map.of(
                workload(Query.Q1, Options.Money.DECIMAL), 8.0,
                workload(Query.Q1, Options.Money.FLOAT64), 0.1,
                workload(Query.FLIGHTS, null), 0.5);
        assertThat(Comparison.summary(ratios, Storage.MEMORY, Options.Money.DECIMAL))
                .contains("memory, decimal: 2.00x as the geometric mean of 2; the worst is flights at 0.50x");
    }

    @Test
    void aMistakenOptionIsNamed() {
        assertThatThrownBy(() -> Options.parse(List.of("--queries", "q1,q7")))
                .hasMessageContaining("\"q7\" is not one of");
        assertThatThrownBy(() -> Options.parse(List.of("--query", "q1"))).hasMessage("no option --query");
        assertThatThrownBy(() -> Options.parse(List.of("--threads", "0"))).hasMessage("0 is not a positive number");
    }

    @ParameterizedTest
    @ValueSource(strings = {"decimal", "float64"})
    void broadheadAgreesWithDuckDbOnASmallLineitem(String money) throws Exception {
        Options options = Options.parse(
                List.of("--scale", "0.01", "--queries", "q1,q6", "--storage", "parquet", "--money", money));
        List<Workload> workloads = Workload.prepare(options);
        assertThat(workloads).hasSize(2);
        for (Workload workload : workloads) {
            try (WorkerProcess worker = Engine.BROADHEAD.start(workload, options)) {
                assertThat(Measurement.take(worker, Answer.of(workload, options), Duration.ZERO)
                                .mistake())
                        .isEmpty();
            }
        }
    }
}
