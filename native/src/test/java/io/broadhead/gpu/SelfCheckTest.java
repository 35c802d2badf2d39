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

class SelfCheckTest {
    @Test
    void aSoundDeviceOpens() {
        assertThat(TestDevice.backend().open())
                .isEqualTo(TestDevice.gpu().name())
                .isNotBlank();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bits_of(x / y)                 | bits_of(x / y) ^ 1             | a Float64 quotient
            scratch).before                | scratch).total                 | a sum over a threadgroup
            ATOMIC_ADD(&in.counters[0]     | ATOMIC_STORE(&in.counters[0]   | a count made by atomics
            """)
    void aDeviceThatMiscompilesIsRefused(String right, String wrong, String question) {
        Gpu gpu = TestDevice.gpu();
        Shader miscompiled = new Shader(SelfCheck.SOURCE.code().replace(right, wrong));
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
