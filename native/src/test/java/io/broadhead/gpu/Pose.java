package io.broadhead.gpu;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.broadhead.engine.device.Target;
import io.broadhead.gpu.runtime.Gpu;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;

/// The kinds of device that the emulator can be.
public enum Pose {
    UNIFIED(Target.METAL, ""),
    DISCRETE(Target.METAL, "discrete"),

    /// The CUDA host code and prelude, on a stand-in for the driver.
    CUDA(Target.CUDA, "cuda");

    public final Target target;
    public final String words;

    Pose(Target target, String words) {
        this.target = target;
        this.words = words;
    }

    /// A new device, with nothing compiled and an empty pool.
    ///
    /// @param more further words, as `emulator.cpp` reads them
    public Gpu open(String more) {
        assumeTheEmulator();
        return Gpu.open(target, words + " " + more);
    }

    public static void assumeTheEmulator() {
        assumeFalse(TestDevice.REAL, "only the emulator can do this");
        var _ = TestDevice.backend();
    }

    /// One of each kind, or the real device.
    public static Stream<Named<Gpu>> devices() {
        return TestDevice.REAL
                ? Stream.of(Named.of("real", TestDevice.gpu()))
                : Stream.of(values()).map(pose -> Named.of(pose.name(), pose.open("")));
    }
}
