package io.broadhead;

import io.broadhead.engine.device.Target;
import org.jspecify.annotations.Nullable;

/// Where a query's fused stages run.
public enum Device {
    /// The engine's choice, which is the CPU.
    AUTO,
    CPU,
    /// Apple's GPUs. A query raises [DeviceException] if there is none.
    METAL,
    /// NVIDIA's GPUs. A query raises [DeviceException] if there is none.
    CUDA;

    @Nullable
    Target target() {
        return this == AUTO ? null : Target.valueOf(name());
    }

    static Device of(@Nullable Target target) {
        return target == null ? AUTO : valueOf(target.name());
    }
}
