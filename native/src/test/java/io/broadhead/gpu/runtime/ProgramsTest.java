package io.broadhead.gpu.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.DeviceException;
import io.broadhead.gpu.Pose;
import io.broadhead.gpu.TestDevice;
import io.broadhead.gpu.codegen.Dialect;
import io.broadhead.gpu.codegen.Shader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProgramsTest {
    @Test
    void aTestMayCollectEachProgramInBothDialects(@TempDir Path folder) throws IOException {
        Gpu gpu = Pose.UNIFIED.open("");
        String before = System.getProperty("broadhead.test.shaders", "");
        System.setProperty("broadhead.test.shaders", folder.toString());
        try {
            Squares.check(gpu, 1);
        } finally {
            System.setProperty("broadhead.test.shaders", before);
        }
        String name = KernelStore.keyOf(Squares.SOURCE.code());
        assertThat(folder.toFile().list()).hasSize(2);
        assertThat(Files.readString(folder.resolve(name + ".metal"))).isEqualTo(Dialect.METAL.program(Squares.SOURCE));
        assertThat(Files.readString(folder.resolve(name + ".cu"))).isEqualTo(Dialect.CUDA.program(Squares.SOURCE));
    }

    /// NVIDIA's compiler needs no GPU, so the host code can call the real one.
    @Test
    void nvrtcCompilesWhereItIsInstalled() {
        Gpu gpu = openWithNvrtc();
        assertThat(gpu.facts().compiler()).matches("NVRTC [1-9]\\d\\.\\d+ .*sm_90 .*");
        var _ = gpu.compile(Shader.file("self_check.h"));
        assertThatThrownBy(() -> gpu.compile(Shader.of(TestDevice.kernel("test", "out[0] = unheard_of;"))))
                .isInstanceOf(DeviceException.class)
                .hasMessageContainingAll("NVRTC did not compile", "unheard_of");
    }

    private static Gpu openWithNvrtc() {
        try {
            return Pose.CUDA.open("nvrtc");
        } catch (DeviceException e) {
            assertThat(e).hasMessageContaining("was not found");
            return Assumptions.abort(e.getMessage());
        }
    }
}
