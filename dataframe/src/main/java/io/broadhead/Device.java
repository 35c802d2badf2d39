package io.broadhead;

import io.broadhead.engine.device.Target;
import org.jspecify.annotations.Nullable;

/// Where a query's stages run. The system property `broadhead.device`, or else the environment variable
/// `BROADHEAD_DEVICE`, sets it for the queries that name none.
public enum Device {
    /// The machine's GPU for the stages that a table of costs says it wins, and the CPU for the rest or if it fails.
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
