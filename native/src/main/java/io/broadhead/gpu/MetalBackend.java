package io.broadhead.gpu;

import io.broadhead.engine.device.Target;
import io.broadhead.gpu.codegen.Dialect;

/// Apple's GPUs, or the emulator where a test names it.
public final class MetalBackend extends GpuBackend {
    public MetalBackend() {
        super(Target.METAL, Dialect.METAL);
    }
}
