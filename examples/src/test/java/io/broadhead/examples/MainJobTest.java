package io.broadhead.examples;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.DataFrame;
import io.broadhead.Series;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

class MainJobTest {
    @TempDir
    Path folder;

    private Launch mainJob(List<String> flags, String... arguments) throws Exception {
        return Launch.java(
                folder,
                flags,
                Stream.concat(Stream.of("-cp", Launch.CLASS_PATH, MainJob.class.getName()), Stream.of(arguments))
                        .toArray(String[]::new));
    }

    private static long lateLongMinutes(String origin) {
        return SampleFlights.make().rows().stream()
                .filter(row -> row.getString("origin").equals(origin)
                        && row.getLong("delay") > 15
                        && row.getLong("distance") >= 500)
                .mapToLong(row -> row.getLong("delay"))
                .sum();
    }

    @Test
    void printsTheSamplesTotalsAndTheDeviceAndNothingElse() throws Exception {
        Launch job = mainJob(Launch.FLAGS);
        assertThat(job.err()).isEmpty();
        assertThat(job.status()).isZero();
        assertThat(job.out())
                .contains("shape: (10, 4)")
                .containsPattern("\"ATL\" +│ +" + lateLongMinutes("ATL"))
                .endsWith("device: CPU\n");
    }

    @Test
    void groupsAnyFileWithNoJvmFlags() throws Exception {
        DataFrame.of(Series.ofLong("n", 1, 2, 40), Series.ofString("k", "a", "b", "a"))
                .write(folder.resolve("mine.parquet"));
        assertThat(mainJob(List.of(), "mine.parquet").out()).containsPattern("\"a\" +│ +41 │ +20.5 │ +2");
    }

    @Test
    void namesAMissingFileInOneLine() throws Exception {
        Launch job = mainJob(Launch.FLAGS, "absent.parquet");
        assertThat(job.status()).isEqualTo(1);
        assertThat(job.err()).startsWith("error: ").contains("absent.parquet").hasLineCount(1);
    }

    @Test
    @EnabledIfSystemProperty(named = "broadhead.corpus", matches = ".+")
    void findsTheAirportsWithTheMostDelayInRealFlights() throws Exception {
        Path flights = Path.of(System.getProperty("broadhead.corpus"), "flights", "flights-3m.parquet")
                .toAbsolutePath();
        assertThat(mainJob(Launch.FLAGS, flights.toString()).out().replaceAll("[ │]+", " "))
                .containsSubsequence(
                        "\"ORD\" 1550085 56.43239405854085 27468",
                        "\"DFW\" 1112417 51.93599140949624 21419",
                        "\"ATL\" 916932 48.15819327731092 19040");
    }
}
