package io.broadhead.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.benchmarks.data.Money;
import io.broadhead.benchmarks.queries.Query;
import io.broadhead.benchmarks.worker.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ComparisonTest {
    private static Measurement taking(double millis, String mistake) {
        return new Measurement(0, millis, 0, 0, Optional.ofNullable(mistake));
    }

    private static Standing standing(String query, Money money, Map<Engine, Measurement> results) {
        return new Standing(
                new Workload(Suite.BASICS, List.of(), Storage.MEMORY, money, List.of()), Query.named(query), results);
    }

    private static Standing withRatio(String query, Money money, double ratio) {
        return standing(query, money, Map.of(Engine.BROADHEAD, taking(1, null), Engine.DUCKDB, taking(ratio, null)));
    }

    @Test
    void theRatioIsToTheFasterPeerThatWasRight() {
        Map<Engine, Measurement> results = new EnumMap<>(Map.of(
                Engine.BROADHEAD,
                taking(10, null),
                Engine.DUCKDB,
                taking(40, null),
                Engine.POLARS,
                taking(30, null),
                Engine.POLARS_STREAMING,
                taking(5, "wrong")));
        assertThat(standing("q1", null, results).ratio()).hasValue(3);
        assertThat(standing("q1", null, results).line()).containsPattern("10.0 +40.0 +30.0 +3.00x");
        results.put(Engine.BROADHEAD, taking(10, "wrong"));
        assertThat(standing("q1", null, results).ratio()).isEmpty();
    }

    @Test
    void aWrittenFileIsSetAgainstTheSmallerPeers(@TempDir Path folder) throws IOException {
        Map<Engine, Measurement> results = new EnumMap<>(Engine.class);
        for (var size : Map.of(Engine.BROADHEAD, 300_000, Engine.DUCKDB, 400_000, Engine.POLARS, 200_000)
                .entrySet()) {
            Path file = Files.write(folder.resolve("written"), new byte[size.getValue()]);
            results.put(size.getKey(), taking(1, null).having(file));
        }
        assertThat(standing("write-h2o", null, results).sizeLine()).containsPattern("0.3 +0.4 +0.2 +1.50x");
    }

    @Test
    void aSuiteGivesItsGeometricMeanAndItsWorstQuery() {
        List<Standing> standings = List.of(
                withRatio("q1", Money.DECIMAL, 8),
                withRatio("q1", Money.FLOAT64, 0.1),
                withRatio("flights", null, 0.5));
        assertThat(Standing.summary(standings, Storage.MEMORY, Money.DECIMAL))
                .contains("basics, memory, decimal: 2.00x as the geometric mean of 2; the worst is flights at 0.50x");
    }

    @Test
    void aMistakenOptionIsNamed() {
        assertThatThrownBy(() -> Options.parse(List.of("--queries", "q1,q23"))).hasMessage("there is no query \"q23\"");
        assertThatThrownBy(() -> Options.parse(List.of("--suites", "tpcds")))
                .hasMessageContaining("\"tpcds\" is not one of");
        assertThatThrownBy(() -> Options.parse(List.of("--query", "q1"))).hasMessage("no option --query");
        assertThatThrownBy(() -> Options.parse(List.of("--threads", "0"))).hasMessage("0 is not a positive number");
    }

    @Test
    void workersAreCheckedAgainstDuckDb() throws IOException {
        Options options = Options.parse(List.of("--scale", "0.01", "--queries", "q1,q6", "--money", "decimal"));
        Workload workload = Workload.prepare(Suite.TPCH, options).getFirst();
        List<Answer> answers = Answer.of(workload.job(options), workload.queries(), options);
        try (WorkerProcess worker = Engine.BROADHEAD.start(workload.job(options), options)) {
            assertThat(Measurement.take(worker, Query.named("q1"), answers.getFirst(), Duration.ZERO)
                            .mistake())
                    .isEmpty();
            assertThat(Measurement.take(worker, Query.named("q6"), answers.getFirst(), Duration.ZERO)
                            .mistake())
                    .contains("1 rows instead of 4");
        }
    }
}
