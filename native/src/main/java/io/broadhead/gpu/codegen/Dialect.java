package io.broadhead.gpu.codegen;

import io.broadhead.shaders.Shaders;

/// A language that the shaders' one dialect is turned into.
public enum Dialect {
    METAL("metal_prelude.h", "metal_floats.h"),
    CUDA("cuda_prelude.h", "cuda_floats.h");

    private final String library;

    Dialect(String prelude, String floats) {
        library =
                Shaders.expand(Shaders.include(prelude, "integers.h", "soft_float.h", floats, "floats.h", "threads.h"));
    }

    /// What a compiler gets: the prelude, Java's arithmetic, the translated bodies that the source calls, and the
    /// source.
    public String program(Shader shader) {
        String code = shader.expanded();
        return library + "\n" + TranslatedBodies.calledBy(code) + "\n" + code;
    }
}
