package io.broadhead.gpu.window;

import io.broadhead.expr.scalar.Words;
import io.broadhead.gpu.runtime.Argument;

/// Windows, and which of them have a result, as `Sampled` in `window/frames.h`.
///
/// @param present the positions that count as samples
/// @param fewest how many samples a result needs
/// @param keepsNulls whether it also needs one at its own position
record Sampled(Frames frames, Marked present, long fewest, boolean keepsNulls) implements Argument {
    /// The most results that there may be.
    int most() {
        return frames.count().most();
    }

    @Override
    public void writeTo(Words words) {
        frames.writeTo(words);
        present.writeTo(words);
        words.word(fewest);
        words.word(keepsNulls ? 1 : 0);
    }
}
