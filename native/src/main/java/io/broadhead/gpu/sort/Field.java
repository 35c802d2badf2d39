package io.broadhead.gpu.sort;

import io.broadhead.gpu.runtime.Argument;

/// The bits under `mask` of a word less `base`, as `Field` in `sort/fields.h`.
record Field(KeyWord word, long base, long mask) implements Argument {
    int bits() {
        return Long.bitCount(mask);
    }

    /// Its most significant bits, up to so many.
    Field leading(int count) {
        return new Field(word, base, Long.expand(-1L << Math.max(0, bits() - count), mask));
    }

    Field without(Field leading) {
        return new Field(word, base, mask & ~leading.mask);
    }

    @Override
    public void writeTo(Words words) {
        word.writeTo(words);
        words.word(base);
        words.word(mask);
    }
}
