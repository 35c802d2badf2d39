package io.broadhead.examples;

import io.broadhead.DataFrame;
import io.broadhead.Series;
import io.broadhead.expr.DataType;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/// Made-up flights, the same on every run.
final class SampleFlights {
    private static final int ROWS = 1_000_000;
    private static final List<String> AIRPORTS =
            List.of("ATL", "ORD", "DFW", "DEN", "LAX", "PHX", "SEA", "SFO", "BOS", "MSP", "JFK", "MIA", "SLC", "PDX");

    private SampleFlights() {}

    static DataFrame make() {
        Random random = new Random(1);
        int[] airports = IntStream.generate(
                        () -> random.ints(2, 0, AIRPORTS.size()).min().orElseThrow())
                .limit(ROWS)
                .toArray();
        return DataFrame.of(
                Series.of("origin", DataType.dictionary(DataType.STRING), AIRPORTS)
                        .take(Series.ofInt("airport", airports)),
                Series.ofInt(
                        "delay",
                        IntStream.generate(() -> (int) (25 * random.nextExponential()) - 15)
                                .limit(ROWS)
                                .toArray()),
                Series.ofInt("distance", random.ints(ROWS, 80, 2800).toArray()));
    }
}
