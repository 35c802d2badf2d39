package io.broadhead.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;

/// A few words that a field is compared with.
final class WordList {
    private final byte[][] words;

    /// A bit for each word's length and first byte, by which nearly all other text is turned away at once.
    private final long[] signatures = new long[Long.SIZE];

    WordList(List<String> words) {
        this.words = words.stream().map(word -> word.getBytes(UTF_8)).toArray(byte[][]::new);
        for (byte[] word : this.words) {
            signatures[word.length % Long.SIZE] |= word.length == 0 ? -1 : 1L << word[0];
        }
    }

    boolean contains(byte[] text, int offset, int length) {
        if ((signatures[length % Long.SIZE] >>> text[offset] & 1) == 0) {
            return false;
        }
        for (byte[] word : words) {
            if (word.length == length && Arrays.equals(word, 0, length, text, offset, offset + length)) {
                return true;
            }
        }
        return false;
    }
}
