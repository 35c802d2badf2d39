package io.broadhead.engine.sort;

/// The least and greatest of some words, and whether they are in order.
record Extent(long least, long greatest, boolean sorted) {
    static Extent of(long[] words, int from, int to) {
        int inOrder = from + 1;
        while (inOrder < to && words[inOrder - 1] <= words[inOrder]) {
            inOrder++;
        }
        long least = words[from];
        long greatest = words[inOrder - 1];
        for (int i = inOrder; i < to; i++) {
            least = Math.min(least, words[i]);
            greatest = Math.max(greatest, words[i]);
        }
        return new Extent(least, greatest, inOrder == to);
    }

    /// The extent of these words followed by others.
    Extent then(Extent next) {
        return new Extent(
                Math.min(least, next.least),
                Math.max(greatest, next.greatest),
                sorted && next.sorted && greatest <= next.least);
    }

    /// The bits that tell how far each word lies above the least.
    int bits() {
        return bitsOf(greatest - least);
    }

    static int bitsOf(long unsigned) {
        return Long.SIZE - Long.numberOfLeadingZeros(unsigned);
    }
}
