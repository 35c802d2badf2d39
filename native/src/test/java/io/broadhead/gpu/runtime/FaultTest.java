package io.broadhead.gpu.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.DeviceException;
import io.broadhead.gpu.Fault;
import io.broadhead.gpu.Pose;
import io.broadhead.gpu.TestDevice;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Whichever call of a device fails, the error names it, nothing is left allocated, and the device goes on working.
public class FaultTest {
    private static final int MEMORY = 1 << 20;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            UNIFIED  | allocate | has no memory for
            UNIFIED  | compile  | did not compile a kernel
            UNIFIED  | run      | killed a command buffer
            DISCRETE | allocate | has no memory for
            DISCRETE | run      | killed a command buffer
            CUDA     | allocate | has no memory for
            CUDA     | compile  | NVRTC did not compile a kernel: a test asked
            CUDA     | run      | CUDA could not run a kernel: the emulator killed
            """)
    void eachCallInTurnFails(Pose pose, String call, String message) {
        int nth = 1;
        while (fails(pose.open("batch=1024 memory=" + MEMORY), call + ":" + nth + "+", message)) {
            nth++;
        }
        assertThat(nth).as("the first call that is never made").isGreaterThan(1);
    }

    private static boolean fails(Gpu gpu, String calls, String message) {
        Throwable thrown;
        try (MemoryBudget memory = MemoryBudget.byDefault();
                Fault _ = new Fault(calls)) {
            thrown = catchThrowable(() -> {
                try (Work work = gpu.begin(Context.alone(memory))) {
                    Squares.check(work, 3000);
                }
            });
            assertThat(memory.reserved()).isZero();
        }
        if (thrown != null) {
            assertThat(thrown).isInstanceOf(DeviceException.class).hasMessageContaining(message);
        }
        assertThat(gpu.usedBytes()).isZero();
        Squares.check(gpu, 3000);
        // The emulator keeps its own count, so this fails if the driver was not given everything back.
        TestDevice.use(gpu, work -> work.allocate(MEMORY));
        return thrown != null;
    }
}
