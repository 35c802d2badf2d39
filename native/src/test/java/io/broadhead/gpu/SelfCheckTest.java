package io.broadhead.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.engine.device.Backend;
import io.broadhead.expr.DeviceException;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.runtime.Gpu;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SelfCheckTest {
    @ParameterizedTest
    @MethodSource("io.broadhead.gpu.Pose#devices")
    void eachKindOfDevicePassesAndKeepsNothing(Gpu gpu) {
        long before = gpu.usedBytes();
        SelfCheck.verify(gpu, SelfCheck.SOURCE);
        assertThat(gpu.usedBytes()).isEqualTo(before);
    }

    @Test
    void aDeviceWithNoRoomForTheCheckIsRefused() {
        Gpu gpu = Pose.DISCRETE.open("memory=20000");
        assertThatThrownBy(() -> SelfCheck.verify(gpu, SelfCheck.SOURCE))
                .isInstanceOf(DeviceException.class)
                .hasMessageContaining("has no memory for");
    }

    @Test
    void aSoundDeviceOpens() {
        assertThat(TestDevice.backend().open())
                .isEqualTo(TestDevice.gpu().name())
                .isNotBlank();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            answer_of(x * y + x)           | answer_of(java_fma(x, y, x))     | a Float64 product and sum
            (x >= y ?                      | (!(x < y) ?                      | a comparison of Float64s
            scratch).before                | scratch).total                   | a sum over a threadgroup
            [GRID_INDEX ^ GROUP_SIZE]      | [GRID_INDEX]                     | a byte written by an earlier dispatch
            LANES_BARRIER();               | ;                                | a word passed among 32 threads
            ATOMIC_ADD(&in.counters->added | ATOMIC_STORE(&in.counters->added | a count made by atomic adds
            """)
    void aDeviceThatMiscompilesIsRefused(String right, String wrong, String question) {
        Gpu gpu = Pose.UNIFIED.open("");
        Shader miscompiled = new Shader(SelfCheck.SOURCE.expanded().replace(right, wrong));
        assertThatThrownBy(() -> SelfCheck.verify(gpu, miscompiled))
                .isInstanceOf(DeviceException.class)
                .hasMessageContainingAll("failed its check", question);
    }

    @Test
    void aDeviceDescribesItselfAndTimesACopy() {
        Backend backend = TestDevice.backend();
        assertThat(backend.describe())
                .startsWith(backend.open())
                .containsPattern(", [1-9]\\d* MiB of (unified|its own) memory, \\w");
        assertThat(backend.copyBytesPerSecond(100_001)).isPositive().isFinite();
        assertThatThrownBy(() -> backend.copyBytesPerSecond(1L << 50))
                .isInstanceOf(DeviceException.class)
                .hasMessageContaining("has no memory for");
    }
}
