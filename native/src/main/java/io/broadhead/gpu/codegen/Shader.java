package io.broadhead.gpu.codegen;

import io.broadhead.shaders.Shaders;

/// Kernels for either [Dialect], which are compiled together when one of them is first dispatched.
public record Shader(String code) {
    public record Kernel(Shader shader, String name) {}

    /// Generated code, which may include files of the `shaders` module.
    public static Shader of(String generated) {
        return new Shader(Shaders.expand(generated));
    }

    public static Shader file(String name) {
        return of(Shaders.include(name));
    }

    public Kernel kernel(String name) {
        return new Kernel(this, name);
    }
}
