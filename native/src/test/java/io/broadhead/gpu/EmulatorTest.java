package io.broadhead.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.engine.device.Target;
import io.broadhead.expr.DeviceException;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Work;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// The emulator is as unforgiving as the hardware, so that what passes on it means something.
class EmulatorTest {
    private static final String SHADERS = "broadhead.test.shaders";

    private final String collectedIn = System.getProperty(SHADERS, "");

    /// These kernels are wrong on purpose, or suit the emulator alone.
    @BeforeEach
    void hideFromOtherCompilers() {
        System.setProperty(SHADERS, "");
    }

    @AfterEach
    void collectAgain() {
        System.setProperty(SHADERS, collectedIn);
    }

    @BeforeEach
    void needsTheEmulator() {
        Pose.assumeTheEmulator();
    }

    private static long[] run(String body, long... in) {
        return TestDevice.run(Shader.of(TestDevice.kernel("test", body)), "test", Work.GROUP_SIZE, in);
    }

    @Test
    void newMemoryHoldsGarbage() {
        long[] words = run("SHARED_VARIABLE uint unwritten[1]; out[0] = unwritten[0];");
        assertThat(words).doesNotContain(0L);
    }

    @Test
    void threadsShareAnArrayWhoseSizeIsAProduct() {
        long[] words = run("""
                SHARED_VARIABLE uint each[2 * 128];
                each[THREAD_INDEX] = THREAD_INDEX;
                BARRIER();
                out[THREAD_INDEX] = each[255 - THREAD_INDEX];
                """);
        assertThat(words)
                .isEqualTo(LongStream.range(0, 256).map(thread -> 255 - thread).toArray());
    }

    @Test
    void flushesSubnormalFloats() {
        long[] words = run("out[THREAD_INDEX] = as_type<uint>(as_type<float>((uint)in[0]) * 2.0f);", 5);
        assertThat(words).containsOnly(0L);
    }

    @Test
    void runsThreadsOutOfOrder() {
        long[] words = run("out[THREAD_INDEX] = ATOMIC_ADD((GLOBAL atomic_word*)in, 1U);", 0);
        long[] inOrder = LongStream.range(0, Work.GROUP_SIZE).toArray();
        assertThat(words).containsExactlyInAnyOrder(inOrder).isNotEqualTo(inOrder);
    }

    @Test
    void compareExchangeSometimesFailsForNoReason() {
        long[] words = run(
                "uint zero = 0; out[THREAD_INDEX] = ATOMIC_COMPARE_EXCHANGE((GLOBAL atomic_word*)in, &zero, 0U);", 0);
        assertThat(words).containsOnly(0L, 1L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            double x = 0;                                         | poisoned
            out[0] = metal::simd_sum(in[0]);                      | deleted
            ATOMIC_ADD(out, 1UL);                                 | atomic_fetch_add_explicit
            if (THREAD_INDEX > 0) BARRIER();                      | never reach
            if (THREAD_INDEX > 0) out[0] = lanes_sum_before(1);   | never reach
            SHARED_VARIABLE uint large[8193]; large[0] = 0;       | 32 KB
            """)
    void refusesWhatMetalCannotDo(String body, String reason) {
        assertThatThrownBy(() -> run(body, 0))
                .isInstanceOf(DeviceException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void refusesArgumentsOfAnotherSize() {
        Shader.Kernel kernel = Shader.of(TestDevice.kernel("test", "")).kernel("test");
        assertThatThrownBy(() -> TestDevice.with(work -> {
                    work.dispatch(kernel, 1, Buffer.NONE);
                    return work.readLongs(work.words(0), 1);
                }))
                .isInstanceOf(DeviceException.class)
                .hasMessageContaining("16 bytes of arguments was given 8");
    }

    @Test
    void standsInForCudaOnlyWhenAsked() {
        assertThatThrownBy(TestDevice.find(Target.CUDA)::open)
                .isInstanceOf(DeviceException.class)
                .hasMessageContaining("Metal only");
    }
}
