package io.broadhead.gpu.codegen;

import io.broadhead.shaders.Shaders;

/// Kernels for either [Dialect], which are compiled together when one of them is first dispatched.
public record Shader(String code) {
    public record Kernel(Shader shader, String name) {}

    /// Generated code, which may include files of the `shaders` module.
    public static Shader of(String generated) {
        return new Shader(generated);
    }

    public static Shader file(String name) {
        return of(Shaders.include(name));
    }

    /// Its code with the files that it includes. That is slow to make, and only a compile needs it.
    public String expanded() {
        return Shaders.expand(code);
    }

    public Kernel kernel(String name) {
        return new Kernel(this, name);
    }
}
