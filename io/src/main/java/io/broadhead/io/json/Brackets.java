package io.broadhead.io.json;

import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.simd.Simd;
import java.util.Arrays;

/// Bitmaps of a block's quotes, backslashes and brackets, by which rows are told apart without parsing them.
final class Brackets {
    private final MemoryBudget memory;
    private final Simd simd = Simd.best();
    private long[] quotes = {};
    private long[] backslashes = {};
    private long[] opens = {};
    private long[] closes = {};

    Brackets(MemoryBudget memory) {
        this.memory = memory;
    }

    /// Marks the whole words of 64 bytes that a range touches.
    void mark(byte[] text, int from, int to) {
        int words = text.length / Long.SIZE;
        if (quotes.length < words) {
            memory.reserve(4L * Long.BYTES * (words - quotes.length));
            quotes = Arrays.copyOf(quotes, words);
            backslashes = Arrays.copyOf(backslashes, words);
            opens = Arrays.copyOf(opens, words);
            closes = Arrays.copyOf(closes, words);
        }
        int first = from / Long.SIZE;
        int end = Math.ceilDiv(to, Long.SIZE);
        simd.markBytes(text, first, end, (byte) '"', (byte) '"', quotes);
        simd.markBytes(text, first, end, (byte) '\\', (byte) '\\', backslashes);
        simd.markBytes(text, first, end, (byte) '{', (byte) '[', opens);
        simd.markBytes(text, first, end, (byte) '}', (byte) ']', closes);
    }

    /// The last brace that opens a row, or `from` if there is none. No row is open at `from`.
    int lastRow(byte[] text, int from, int to) {
        int first = from / Long.SIZE;
        int last = (to - 1) / Long.SIZE;
        long depth = dropQuoted(first, last);
        for (int word = last; word >= first; word--) {
            for (long rest = opens[word] | closes[word]; rest != 0; rest ^= Long.highestOneBit(rest)) {
                int at = Long.SIZE * word + Long.SIZE - 1 - Long.numberOfLeadingZeros(rest);
                depth += (opens[word] & Long.highestOneBit(rest)) == 0 ? 1 : -1;
                if (depth == 0 && text[at] == '{') {
                    return at;
                }
            }
        }
        return from;
    }

    /// Clears the brackets that lie in strings, and gives how many of the others are open at the end.
    private long dropQuoted(int first, int last) {
        long depth = 0;
        // Whether the word before ended within a string (all bits), and with a backslash that escapes the next byte.
        long within = 0;
        long escaping = 0;
        for (int word = first; word <= last; word++) {
            long escaped = escaping;
            escaping = 0;
            for (long rest = backslashes[word] & ~escaped; rest != 0; rest &= (rest - 1) & ~escaped) {
                escaped |= Long.lowestOneBit(rest) << 1;
                escaping = Long.lowestOneBit(rest) >>> 63;
            }
            long inside = Bitmaps.prefixParity(quotes[word] & ~escaped) ^ within;
            within = inside >> 63;
            opens[word] &= ~inside;
            closes[word] &= ~inside;
            depth += Long.bitCount(opens[word]) - Long.bitCount(closes[word]);
        }
        return depth;
    }
}
