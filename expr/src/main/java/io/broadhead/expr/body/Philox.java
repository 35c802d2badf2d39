package io.broadhead.expr.body;

/// The counter-based generator Philox4x32-10, of Salmon, Moraes, Dror and Shaw (SC'11).
public final class Philox {
    private static final int ROUNDS = 10;
    private static final long FIRST_MULTIPLIER = 0xD251_1F53L;
    private static final long SECOND_MULTIPLIER = 0xCD9E_8D57L;
    private static final long FIRST_KEY_STEP = 0x9E37_79B9L;
    private static final long SECOND_KEY_STEP = 0xBB67_AE85L;
    private static final long WORD = 0xFFFF_FFFFL;

    private Philox() {}

    /// A multiple of 2^-53 in `[0, 1)`.
    public static double uniform(long counter, long seed) {
        return (double) (draw(counter, 0, seed) >>> 11) * 0x1p-53;
    }

    /// The first two words of a block, the first one above. Each argument holds two words, the first one below.
    public static long draw(long counterLow, long counterHigh, long key) {
        long first = counterLow & WORD;
        long second = counterLow >>> 32;
        long third = counterHigh & WORD;
        long fourth = counterHigh >>> 32;
        for (int round = 0; round < ROUNDS; round++) {
            long ofFirst = FIRST_MULTIPLIER * first;
            long ofThird = SECOND_MULTIPLIER * third;
            first = ((ofThird >>> 32) ^ second ^ (key + round * FIRST_KEY_STEP)) & WORD;
            third = ((ofFirst >>> 32) ^ fourth ^ ((key >>> 32) + round * SECOND_KEY_STEP)) & WORD;
            second = ofThird;
            fourth = ofFirst;
        }
        return (first << 32) | (second & WORD);
    }
}
