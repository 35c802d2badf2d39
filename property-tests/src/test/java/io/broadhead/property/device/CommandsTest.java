package io.broadhead.property.device;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.engine.device.Backend;
import io.broadhead.engine.device.Target;
import io.broadhead.engine.route.Crossovers;
import io.broadhead.engine.route.CrossoversJson;
import io.broadhead.gpu.runtime.Gpu;
import io.broadhead.tools.Main;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// The `doctor` and `calibrate` commands.
class CommandsTest {
    private record Run(int status, String output) {
        static Run of(String... arguments) {
            Parity.assumeADevice();
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            int status = Main.run(List.of(arguments), new PrintStream(bytes, true, UTF_8));
            return new Run(status, bytes.toString(UTF_8));
        }
    }

    @Test
    void theDoctorChecksAndTimesTheDeviceThatItFinds() {
        Run run = Run.of("doctor", "--rows", "500", "--seconds", "0");

        assertThat(run.output).contains(Parity.DEVICE + ": ", "passed the known-answer check", " cannot be used: ");
        assertThat(run.output.lines().filter(line -> line.matches("[a-z ]+ +[\\d.]+ +[\\d.]+ +right")))
                .as(run.output)
                .hasSize(8);
        assertThat(run.status).isZero();
    }

    @Test
    void theDoctorReportsADeviceThatFails() {
        Assumptions.assumeFalse(Parity.REAL, "faults are injected into the emulator");
        Parity.assumeADevice();
        String given = Gpu.pose();
        System.setProperty("broadhead.emulator.device", "name=failing");
        try {
            var _ = Backend.of(Target.METAL).copyBytesPerSecond(64);
            System.setProperty("broadhead.emulator.fail", "compile:1+");
            Run run = Run.of("doctor", "--rows", "500", "--seconds", "0");

            assertThat(run.output).contains("FAILED: ").doesNotContain(" right");
            assertThat(run.status).isOne();
        } finally {
            System.clearProperty("broadhead.emulator.fail");
            System.setProperty("broadhead.emulator.device", given);
        }
    }

    @Test
    void calibrationMeasuresEveryWorkloadOnTheDevice(@TempDir Path folder) {
        Path file = folder.resolve("new").resolve("router.json");
        Run run = Run.of("calibrate", "--rows", "1000", "--seconds", "0", "--output", file.toString());

        assertThat(run.status).as(run.output).isZero();
        Crossovers table = CrossoversJson.read(file);
        assertThat(table.device()).isEqualTo(Backend.of(table.target()).open());
        assertThat(table.compileNanos()).isPositive();
        assertThat(table.costs())
                .allSatisfy((workload, cost) ->
                        assertThat(cost.cpu()).as("%s", workload).isPositive().isNotEqualTo(cost.gpu()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "nurse", "doctor --rows", "doctor --rows 0", "doctor --output x", "calibrate --seconds soon"
            })
    void aMistakeInTheArgumentsPrintsTheUsage(String line) {
        Run run = Run.of(line.split(" ", -1));

        assertThat(run.output).startsWith("usage: ");
        assertThat(run.status).isEqualTo(2);
    }
}
