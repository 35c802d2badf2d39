package io.broadhead.shaders;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Locale;

/// A file of GPU source. No file includes another: a program is their texts, joined in the order below.
public enum Shader {
    METAL_PRELUDE,
    CUDA_PRELUDE,
    INTEGERS,
    SOFT_FLOAT,

    METAL_FLOATS,
    CUDA_FLOATS,
    FLOATS,
    THREADS,
    CELL,
    INPUTS,
    OUTPUTS,
    FILTER,
    PROJECT,
    FOLDS,
    REDUCE,
    GROUP,
    SELF_CHECK;

    /// The file's text, after a marker that makes a compiler's messages name it.
    public String text() {
        String file = name().toLowerCase(Locale.ROOT) + ".h";
        try (InputStream source = requireNonNull(Shader.class.getResourceAsStream(file), file)) {
            return "#line 1 \"" + file + "\"\n" + new String(source.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
