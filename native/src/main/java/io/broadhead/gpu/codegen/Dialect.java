package io.broadhead.gpu.codegen;

import static java.util.stream.Collectors.joining;

import io.broadhead.shaders.Shader;
import java.util.stream.Stream;

/// A language that the shaders' one dialect is turned into.
public enum Dialect {
    METAL(Shader.METAL_PRELUDE, Shader.METAL_FLOATS),
    CUDA(Shader.CUDA_PRELUDE, Shader.CUDA_FLOATS);

    private final String library;

    Dialect(Shader prelude, Shader floats) {
        library = Stream.of(prelude, Shader.INTEGERS, Shader.SOFT_FLOAT, floats, Shader.FLOATS, Shader.THREADS)
                .map(Shader::text)
                .collect(joining("\n"));
    }

    /// Complete source: the prelude, Java's arithmetic, the translated bodies that `code` calls, and `code`.
    public String program(String code) {
        return library + "\n" + TranslatedBodies.calledBy(code) + "\n" + code;
    }
}
