package io.broadhead.io.parquet.skip;

/// Where a value lies in a split-block Bloom filter: it sets one bit in each of the eight words of one block.
public final class SplitBlocks {
    public static final int WORDS = 8;
    public static final int BLOCK_BYTES = WORDS * Integer.BYTES;

    private static final int[] SALTS = {
        0x47b6137b, 0x44974d91, 0x8824ad5b, 0xa2b7289d, 0x705495c7, 0x2df1424b, 0x9efc4947, 0x5c6bfb31
    };

    private SplitBlocks() {}

    /// The byte at which a hash's block starts.
    public static long blockOffset(long hash, int blocks) {
        return BLOCK_BYTES * (((hash >>> 32) * blocks) >>> 32);
    }

    /// The bit that a hash sets in one word of its block, as a mask.
    public static int bit(long hash, int word) {
        return 1 << (((int) hash * SALTS[word]) >>> 27);
    }
}
