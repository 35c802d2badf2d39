package io.broadhead.expr.regex;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Groups the characters that a pattern does not tell apart, and numbers the groups from 0.
final class Alphabet {
    private final int[] starts;
    private final int[] symbols;
    private final int[] low = new int[256];
    private final int[] samples;
    private final Node.Side[] sides;

    /// `boundaries` says which sides of a position matter.
    Alphabet(Set<CharSet> letters, Set<Node.Boundary> boundaries) {
        boolean words = boundaries.contains(Node.Boundary.WORD) || boundaries.contains(Node.Boundary.NOT_WORD);
        boolean lines = boundaries.contains(Node.Boundary.LINE_START) || boundaries.contains(Node.Boundary.LINE_END);
        CharSet word = words ? NamedSets.WORD : CharSet.NONE;
        CharSet lineFeed = lines ? CharSet.LINE_FEED : CharSet.NONE;
        List<CharSet> sets = Stream.concat(letters.stream(), Stream.of(word, lineFeed, CharSet.ALL))
                .toList();
        starts = sets.stream()
                .flatMapToInt(CharSet::edges)
                .filter(edge -> edge < CharSet.END)
                .sorted()
                .distinct()
                .toArray();
        symbols = new int[starts.length];
        Map<BitSet, Integer> byMembership = new HashMap<>();
        int[] firsts = new int[starts.length];
        for (int i = 0; i < starts.length; i++) {
            BitSet membership = new BitSet();
            for (int set = 0; set < sets.size(); set++) {
                membership.set(set, sets.get(set).contains(starts[i]));
            }
            symbols[i] = byMembership.computeIfAbsent(membership, _ -> byMembership.size());
            firsts[symbols[i]] = starts[i];
        }
        samples = Arrays.copyOf(firsts, byMembership.size());
        sides = new Node.Side[samples.length + 1];
        Arrays.setAll(
                sides,
                symbol -> symbol == edge()
                        ? Node.Side.EDGE
                        : word.contains(samples[symbol])
                                ? Node.Side.WORD
                                : lineFeed.contains(samples[symbol]) ? Node.Side.LINE_FEED : Node.Side.OTHER);
        Arrays.setAll(low, this::symbol);
    }

    /// The last symbol, which stands for what lies beyond the text.
    int edge() {
        return samples.length;
    }

    int symbol(int codePoint) {
        int found = Arrays.binarySearch(starts, codePoint);
        return symbols[found >= 0 ? found : ~found - 1];
    }

    /// The symbols of the first 256 code points.
    int[] low() {
        return low;
    }

    /// The first code point and the symbol of each range of characters in turn, ascending from 0.
    int[] ranges() {
        return IntStream.range(0, starts.length)
                .flatMap(i -> IntStream.of(starts[i], symbols[i]))
                .toArray();
    }

    boolean isIn(int symbol, CharSet set) {
        return symbol < edge() && set.contains(samples[symbol]);
    }

    Node.Side side(int symbol) {
        return sides[symbol];
    }
}
