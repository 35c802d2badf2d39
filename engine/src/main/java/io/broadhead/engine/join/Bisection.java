package io.broadhead.engine.join;

/// Searches sorted words.
final class Bisection {
    private Bisection() {}

    /// The first place from `from` up to `to` whose word is not below `limit`; or, with `orEqual`, is above it.
    static int countBelow(long[] words, int from, int to, long limit, boolean orEqual) {
        int low = from;
        for (int size = to - from; size > 0; ) {
            int half = size >>> 1;
            long word = words[low + half];
            boolean passes = word < limit || (orEqual && word == limit);
            low = passes ? low + half + 1 : low;
            size = passes ? size - half - 1 : half;
        }
        return low;
    }
}
