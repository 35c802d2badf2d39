package io.broadhead.engine.device;

/// A kind of processor that kernels are compiled for.
public enum Target {
    CPU,
    METAL,
    CUDA
}
