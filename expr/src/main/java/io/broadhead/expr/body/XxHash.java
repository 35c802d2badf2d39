package io.broadhead.expr.body;

/// Yann Collet's XXH64.
public final class XxHash {
    private static final long PRIME_1 = 0x9E37_79B1_85EB_CA87L;
    private static final long PRIME_2 = 0xC2B2_AE3D_27D4_EB4FL;
    private static final long PRIME_3 = 0x1656_67B1_9E37_79F9L;
    private static final long PRIME_4 = 0x85EB_CA77_C2B2_AE63L;
    private static final long PRIME_5 = 0x27D4_EB2F_1656_67C5L;
    private static final int STRIPE = 32;

    private XxHash() {}

    /// Of no bytes.
    public static long of(long seed) {
        return avalanche(seed + PRIME_5);
    }

    /// Of a word's eight bytes, lowest first.
    public static long of(long word, long seed) {
        return avalanche(withWord(seed + PRIME_5 + 8, word));
    }

    public static long of(long low, long high, long seed) {
        return avalanche(withWord(withWord(seed + PRIME_5 + 16, low), high));
    }

    public static long of(byte[] bytes, int offset, int length, long seed) {
        int end = offset + length;
        int at = offset + (length & -STRIPE);
        long hash = (length < STRIPE ? seed + PRIME_5 : ofStripes(bytes, offset, at, seed)) + length;
        for (; at + 8 <= end; at += 8) {
            hash = withWord(hash, Bytes.word(bytes, at));
        }
        if (at + 4 <= end) {
            long half = (bytes[at] & 0xFFL)
                    | (bytes[at + 1] & 0xFFL) << 8
                    | (bytes[at + 2] & 0xFFL) << 16
                    | (bytes[at + 3] & 0xFFL) << 24;
            hash = rotate(hash ^ (half * PRIME_1), 23) * PRIME_2 + PRIME_3;
            at += 4;
        }
        for (; at < end; at++) {
            hash = rotate(hash ^ ((bytes[at] & 0xFF) * PRIME_5), 11) * PRIME_1;
        }
        return avalanche(hash);
    }

    private static long ofStripes(byte[] bytes, int from, int to, long seed) {
        long first = seed + PRIME_1 + PRIME_2;
        long second = seed + PRIME_2;
        long third = seed;
        long fourth = seed - PRIME_1;
        for (int at = from; at < to; at += STRIPE) {
            first = round(first, Bytes.word(bytes, at));
            second = round(second, Bytes.word(bytes, at + 8));
            third = round(third, Bytes.word(bytes, at + 16));
            fourth = round(fourth, Bytes.word(bytes, at + 24));
        }
        long hash = rotate(first, 1) + rotate(second, 7) + rotate(third, 12) + rotate(fourth, 18);
        return merge(merge(merge(merge(hash, first), second), third), fourth);
    }

    private static long round(long lane, long word) {
        return rotate(lane + word * PRIME_2, 31) * PRIME_1;
    }

    private static long merge(long hash, long lane) {
        return (hash ^ round(0, lane)) * PRIME_1 + PRIME_4;
    }

    private static long withWord(long hash, long word) {
        return rotate(hash ^ round(0, word), 27) * PRIME_1 + PRIME_4;
    }

    private static long avalanche(long hash) {
        long mixed = (hash ^ (hash >>> 33)) * PRIME_2;
        mixed = (mixed ^ (mixed >>> 29)) * PRIME_3;
        return mixed ^ (mixed >>> 32);
    }

    private static long rotate(long word, int left) {
        return (word << left) | (word >>> (64 - left));
    }
}
