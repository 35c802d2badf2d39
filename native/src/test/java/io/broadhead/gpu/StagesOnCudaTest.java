package io.broadhead.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.gpu.runtime.Gpu;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Stages under the CUDA prelude and through the CUDA host code, on the stand-in driver. These are the ones that
/// depend most on the prelude: its floats, its tables, its lane operations and its atomics.
class StagesOnCudaTest {
    private static final String POSE = "broadhead.emulator.device";

    @ParameterizedTest
    @ValueSource(strings = {"floats", "functions that read tables", "groups by strings"})
    void matchTheJvm(String name) {
        Pose.assumeTheEmulator();
        Scenario scenario = Scenario.all().stream()
                .filter(each -> each.name().equals(name))
                .findAny()
                .orElseThrow();
        String before = Gpu.pose();
        System.setProperty(POSE, Pose.CUDA.words);
        try {
            assertThat(TestDevice.backend().open()).isEqualTo("CUDA emulator");
            new StageTest().matchesTheJvm(scenario);
        } finally {
            System.setProperty(POSE, before);
        }
    }
}
