package io.broadhead.engine.hash;

import io.broadhead.engine.column.ByteRanges;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import java.util.Arrays;

/// Hashes rows, a column at a time. A string's hash does not depend on whether it is encoded.
public final class Hashes {
    private static final long NULL = 0x2545F4914F6CDD1DL;
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;

    private Hashes() {}

    public static void of(Vec[] keys, int count, long[] hashes) {
        Arrays.fill(hashes, 0, count, GOLDEN);
        for (Vec key : keys) {
            if (key.layout().inInts()) {
                mix(key.ints(), count, hashes);
            } else if (key.layout() == Layout.VIEW) {
                mix(key.withSpans(count).longs(), key.bytes(), count, hashes);
            } else {
                mix(key.longs(), count, hashes);
            }
            if (key.layout() == Layout.WIDE) {
                mix(key.highs(), count, hashes);
            }
            byte[] valid = key.validity();
            for (int i = 0; valid != null && i < count; i++) {
                hashes[i] ^= NULL & (valid[i] - 1L);
            }
        }
    }

    /// Folds a 128-bit product, so that every bit of the word reaches both halves of the hash.
    private static long mix(long hash, long word) {
        long x = hash ^ word;
        return (Math.unsignedMultiplyHigh(x, GOLDEN) ^ (x * GOLDEN)) * GOLDEN;
    }

    private static void mix(int[] words, int count, long[] hashes) {
        for (int i = 0; i < count; i++) {
            hashes[i] = mix(hashes[i], words[i]);
        }
    }

    private static void mix(long[] words, int count, long[] hashes) {
        for (int i = 0; i < count; i++) {
            hashes[i] = mix(hashes[i], words[i]);
        }
    }

    private static void mix(long[] spans, byte[] bytes, int count, long[] hashes) {
        for (int i = 0; i < count; i++) {
            int offset = Vec.offset(spans[i]);
            int length = Vec.length(spans[i]);
            long hash = mix(hashes[i] + length * NULL, ByteRanges.word(bytes, offset, length));
            for (int at = Long.BYTES; at < length; at += Long.BYTES) {
                hash = mix(hash, ByteRanges.word(bytes, offset + at, length - at));
            }
            hashes[i] = hash;
        }
    }
}
