package io.broadhead.property.device;

import io.broadhead.Device;
import io.broadhead.engine.device.Backend;
import io.broadhead.engine.device.Target;
import io.broadhead.gpu.GpuBackend;
import io.broadhead.gpu.runtime.Gpu;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/// Gives a test an emulated device of its own, whose counters no other test has moved.
final class Poses {
    private static final AtomicInteger OPENED = new AtomicInteger();

    /// What the known-answer check of the device that was opened last sent to it.
    private static long sentByCheck;

    /// What the whole run was asked to use.
    private static final String GIVEN = Gpu.pose();

    private Poses() {}

    /// Makes the device serve all queries, eager ones too, until [#restore].
    ///
    /// @param pose as `Pose` in `emulator.cpp` reads it
    static Gpu open(String pose) {
        Parity.assumeADevice();
        Assumptions.assumeTrue(!Parity.REAL && Parity.DEVICE == Device.METAL, "only emulated Metal can pose");
        // Programs are cached by the device's name, so it is the limit on a batch that tells devices apart.
        System.setProperty("broadhead.emulator.device", pose + " batch=" + ((1L << 30) + OPENED.incrementAndGet()));
        System.setProperty("broadhead.device", "metal");
        Gpu gpu = ((GpuBackend) Backend.of(Target.METAL)).gpu();
        sentByCheck = gpu.traffic().sent();
        return gpu;
    }

    /// The bytes that queries have sent to the device that was opened last.
    static long sent(Gpu gpu) {
        return gpu.traffic().sent() - sentByCheck;
    }

    static void restore() {
        System.setProperty("broadhead.emulator.device", GIVEN);
        Stream.of("device", "emulator.fail", "gpu.resident").forEach(name -> System.clearProperty("broadhead." + name));
    }
}
