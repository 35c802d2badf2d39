package io.broadhead.property.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.broadhead.DataFrame;
import io.broadhead.Device;
import io.broadhead.LazyFrame;
import io.broadhead.Profile;
import io.broadhead.QueryOptions;
import io.broadhead.property.run.Agreement;
import io.broadhead.property.run.Broadhead;
import io.broadhead.property.run.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/// Runs a query on the device under test and on the CPU.
public final class Parity {
    public static final boolean REAL = "real".equals(System.getProperty("broadhead.gpu"));

    public static final Device DEVICE = isCuda() ? Device.CUDA : Device.METAL;
    public static final QueryOptions GPU = Broadhead.CPU.withDevice(DEVICE);

    private Parity() {}

    private static boolean isCuda() {
        return REAL
                ? !System.getProperty("os.name").startsWith("Mac")
                : System.getProperty("broadhead.emulator.device", "").contains("cuda");
    }

    public static void assumeADevice() {
        assumeTrue(
                REAL || Files.exists(Path.of(System.getProperty("broadhead.emulator"), "libbroadhead.so")),
                "the emulator needs CMake and a C++ compiler");
    }

    /// The lines of `explain()` that leave a stage's work to the CPU.
    public static List<String> refusals(LazyFrame query) {
        return stages(query, Device.CPU)
                .filter(line -> !line.endsWith("nothing to compute"))
                .toList();
    }

    /// Every stage runs on the device, and the rows are the CPU's, in its order.
    public static void agree(LazyFrame query) {
        Agreement.assertSameRows(Outcome.Done.of(wholly(query)), Outcome.Done.of(query.collect(Broadhead.CPU)));
    }

    /// The device's result of a query that leaves no stage to the CPU.
    public static DataFrame wholly(LazyFrame query) {
        assertThat(refusals(query)).as(() -> query.explain(GPU)).isEmpty();
        assertThat(stages(query, DEVICE)).as("the stages on the device").isNotEmpty();
        return asPlaced(query);
    }

    /// The device's result, of which each stage ran where `explain()` said.
    ///
    /// A profile waits for each stage and a plain run chains them, so both are run.
    public static DataFrame asPlaced(LazyFrame query) {
        assumeADevice();
        Profile profile = query.profile(GPU);
        assertThat(profile.operators())
                .as("the stages that ran on the device, of%n%s", profile)
                .filteredOn(operator -> operator.device() == DEVICE)
                .hasSize((int) stages(query, DEVICE).count());
        return query.collect(GPU);
    }

    private static Stream<String> stages(LazyFrame query, Device device) {
        return query.explain(GPU).lines().filter(line -> line.matches("stage \\d+ runs on " + device + ": .*"));
    }
}
