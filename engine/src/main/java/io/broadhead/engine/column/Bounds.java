package io.broadhead.engine.column;

import io.broadhead.expr.DataType;

/// The least and greatest of some words, as [WordReader] gives them. A null counts as 0.
public record Bounds(long least, long greatest) {
    static Bounds of(DataType type, Chunk chunk) {
        WordReader reader = new WordReader();
        Vec batch = new Vec(type, Math.min(chunk.length(), Batch.MAX_ROWS));
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int start = 0; start < chunk.length(); start += Batch.MAX_ROWS) {
            int count = Math.min(Batch.MAX_ROWS, chunk.length() - start);
            long[] words = reader.of(chunk.load(start, null, count, batch), count);
            for (int i = 0; i < count; i++) {
                least = Math.min(least, words[i]);
                greatest = Math.max(greatest, words[i]);
            }
        }
        return new Bounds(least, greatest);
    }

    /// The fewest bits `n` such that no word lies further from zero than `2^n`.
    public int magnitude() {
        return Long.SIZE - Long.numberOfLeadingZeros((least ^ (least >> 63)) | (greatest ^ (greatest >> 63)));
    }
}
