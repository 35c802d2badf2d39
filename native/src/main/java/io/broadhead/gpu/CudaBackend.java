package io.broadhead.gpu;

import io.broadhead.engine.device.Target;
import io.broadhead.gpu.codegen.Dialect;

/// NVIDIA's GPUs.
public final class CudaBackend extends GpuBackend {
    public CudaBackend() {
        super(Target.CUDA, Dialect.CUDA);
    }
}
