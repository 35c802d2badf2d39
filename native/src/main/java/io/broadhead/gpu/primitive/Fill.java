package io.broadhead.gpu.primitive;

import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Work;

/// Dispatches `fill.h`.
public final class Fill {
    private static final Shader.Kernel FILL = Shader.file("fill.h").kernel("fill_words");

    private Fill() {}

    /// A new buffer of so many 32-bit words, each of that value.
    public static Buffer ints(Work work, long count, int value) {
        Buffer words = work.allocateInts(count);
        work.dispatch(FILL, count, words, Argument.word(count), Argument.word(value));
        return words;
    }
}
