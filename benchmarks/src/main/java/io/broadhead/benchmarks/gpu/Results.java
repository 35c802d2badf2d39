package io.broadhead.benchmarks.gpu;

import io.broadhead.DataFrame;
import io.broadhead.Device;
import io.broadhead.LazyFrame;
import io.broadhead.Profile;
import io.broadhead.QueryOptions;
import io.broadhead.Series;
import io.broadhead.expr.DataType;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// Checks a GPU's work against the CPU's.
final class Results {
    /// Sums of floats differ in their last bits with the order of adding.
    private static final double TOLERANCE = 1e-9;

    private Results() {}

    /// What is wrong, unless the GPU runs every operator that it is given and its rows are the CPU's.
    static Optional<String> fault(LazyFrame query, QueryOptions gpu) {
        List<String> stages = query.explain(gpu)
                .lines()
                .filter(line -> line.startsWith("stage "))
                .toList();
        List<String> onCpu =
                stages.stream().filter(line -> line.contains(" runs on CPU: ")).toList();
        Optional<String> refused = onCpu.stream()
                .filter(line -> !line.endsWith("nothing to compute"))
                .findFirst();
        if (refused.isPresent()) {
            return refused;
        }
        Profile profile = query.profile(gpu);
        if (profile.operators().stream()
                        .filter(operator -> operator.device() != Device.CPU)
                        .count()
                != stages.size() - onCpu.size()) {
            return Optional.of("it was left to the CPU");
        }
        DataFrame expected = query.collect(gpu.withDevice(Device.CPU));
        DataFrame given = query.collect(gpu);
        if (!given.schema().equals(expected.schema()) || given.height() != expected.height()) {
            return Optional.of("WRONG: " + given.height() + " rows of " + given.schema());
        }
        return expected.schema().names().stream()
                .filter(name -> !agree(given.column(name), expected.column(name)))
                .map(name -> "WRONG: the column " + name)
                .findFirst();
    }

    private static boolean agree(Series given, Series expected) {
        if (!given.dtype().equals(DataType.FLOAT64)) {
            return given.equals(expected);
        }
        return LongStream.range(0, given.length()).allMatch(row -> isClose(given.get(row), expected.get(row)));
    }

    private static boolean isClose(@Nullable Object given, @Nullable Object expected) {
        return Objects.equals(given, expected)
                || (given instanceof Double a
                        && expected instanceof Double b
                        && Math.abs(a - b) <= TOLERANCE * Math.abs(b)
                        && Double.isFinite(b));
    }
}
