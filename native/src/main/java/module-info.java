import org.jspecify.annotations.NullMarked;

/// The engine's backends for Metal and CUDA.
@NullMarked
module io.broadhead.gpu {
    requires io.broadhead.engine;
    requires io.broadhead.shaders;

    provides io.broadhead.engine.device.Backend with
            io.broadhead.gpu.MetalBackend,
            io.broadhead.gpu.CudaBackend;
}
