package io.broadhead.expr.regex;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/// Works out all of an automaton's [States] ahead of any text, as the table that [Matches] reads.
final class MatchTable {
    private static final int MOST_TRANSITIONS = 1 << 16;

    /// Working out a transition visits every instruction, so this bounds the time that a table takes.
    private static final int MOST_VISITS = 1 << 22;

    private MatchTable() {}

    /// Empty if the states are too many, as they are for `^[ab]{16}a`.
    static Optional<byte[]> of(Automaton automaton, boolean bytes) {
        Alphabet alphabet = automaton.alphabet();
        return new States(automaton)
                .all(Math.min(MOST_TRANSITIONS, MOST_VISITS / automaton.size()))
                .map(transitions -> {
                    int[] ranges = alphabet.ranges();
                    int[] header = {bytes ? 1 : 0, alphabet.edge(), ranges.length / 2};
                    return pack(List.of(header, alphabet.low(), ranges, transitions));
                });
    }

    /// The last number too can be read as part of a 64-bit word.
    private static byte[] pack(List<int[]> parts) {
        int numbers = parts.stream().mapToInt(part -> part.length).sum();
        ByteBuffer table = ByteBuffer.allocate(Integer.BYTES * (numbers + 1)).order(ByteOrder.LITTLE_ENDIAN);
        parts.forEach(part -> IntStream.of(part).forEach(table::putInt));
        return table.array();
    }
}
