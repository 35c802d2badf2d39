package io.broadhead.engine.hash;

import io.broadhead.engine.column.ByteRanges;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import java.util.Arrays;
import java.util.List;

/// A batch of keys as 64-bit words, a column of them for each word, and their hashes.
///
/// A string is two words: its first 15 bytes and its length. So a short one is hashed and compared like a number, and
/// whether it is encoded makes no difference.
public final class KeyWords {
    /// The longest string that its words hold whole.
    private static final int SHORT_TEXT = 15;

    private static final long NULL = 0x2545F4914F6CDD1DL;
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;

    private final long[][] words;
    private final long[][] own;
    private final boolean[] hasLongText;
    private long[] hashes = {};

    public KeyWords(List<DataType> types) {
        int width = types.stream()
                .mapToInt(type -> Math.ceilDiv((int) Layout.of(type).bytes(1), Long.BYTES))
                .sum();
        this.words = new long[width][];
        this.own = new long[width][0];
        this.hasLongText = new boolean[types.size()];
    }

    /// How many words a key takes.
    int width() {
        return words.length;
    }

    long[] column(int word) {
        return words[word];
    }

    /// Whether the words of one key column leave out some of its text.
    boolean hasLongText(int key) {
        return hasLongText[key];
    }

    /// Moves to the first `count` rows of these keys, and gives their hashes. All is valid until the next call.
    public long[] load(Vec[] keys, int count) {
        hashes = hashes.length < count ? new long[count] : hashes;
        Arrays.fill(hashes, 0, count, GOLDEN);
        int word = 0;
        for (int k = 0; k < keys.length; k++) {
            Vec key = keys[k];
            switch (key.layout()) {
                case BIT, BYTE, SHORT, INT -> widen(key.ints(), count, scratch(word++, count));
                case LONG -> words[word++] = key.longs();
                case WIDE -> {
                    words[word++] = key.longs();
                    words[word++] = key.highs();
                }
                case VIEW ->
                    hasLongText[k] = pack(key.withSpans(count), count, scratch(word++, count), scratch(word++, count));
                case LIST, STRUCT -> throw new IllegalArgumentException("a " + key.type() + " is hashed by its key");
            }
            byte[] valid = key.validity();
            for (int i = 0; valid != null && i < count; i++) {
                hashes[i] = valid[i] == 0 ? mix(hashes[i], NULL + k) : hashes[i];
            }
            if (hasLongText[k]) {
                mixLongText(key, count);
            }
        }
        for (long[] column : words) {
            mix(hashes, column, count);
        }
        return hashes;
    }

    private long[] scratch(int word, int count) {
        own[word] = own[word].length < count ? new long[count] : own[word];
        words[word] = own[word];
        return own[word];
    }

    private static void widen(int[] values, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = values[i];
        }
    }

    private static boolean pack(Vec text, int count, long[] first, long[] second) {
        long[] spans = text.longs();
        byte[] bytes = text.bytes();
        int lengths = 0;
        for (int i = 0; i < count; i++) {
            int offset = Vec.offset(spans[i]);
            int length = Vec.length(spans[i]);
            lengths |= length;
            first[i] = ByteRanges.word(bytes, offset, length);
            second[i] = ByteRanges.word(bytes, offset + Long.BYTES, length - Long.BYTES) << 8
                    | Math.min(length, SHORT_TEXT + 1);
        }
        return lengths > SHORT_TEXT;
    }

    private void mixLongText(Vec text, int count) {
        for (int i = 0; i < count; i++) {
            int offset = Vec.offset(text.longs()[i]);
            int length = Vec.length(text.longs()[i]);
            for (int at = SHORT_TEXT; at < length; at += Long.BYTES) {
                hashes[i] = mix(hashes[i] + length, ByteRanges.word(text.bytes(), offset + at, length - at));
            }
        }
    }

    private static void mix(long[] hashes, long[] words, int count) {
        for (int i = 0; i < count; i++) {
            hashes[i] = mix(hashes[i], words[i]);
        }
    }

    /// Folds a 128-bit product, so that every bit of the word reaches both halves of the hash.
    private static long mix(long hash, long word) {
        long x = hash ^ word;
        return (Math.unsignedMultiplyHigh(x, GOLDEN) ^ (x * GOLDEN)) * GOLDEN;
    }
}
