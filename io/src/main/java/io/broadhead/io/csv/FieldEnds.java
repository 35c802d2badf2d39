package io.broadhead.io.csv;

import io.broadhead.engine.memory.MemoryBudget;
import java.util.Arrays;

/// Where each field of a block ends, from the line break before the first on. A field starts after the end before it.
final class FieldEnds {
    private static final int UNROLLED = 8;

    /// As many are written for each word where fields are long.
    private static final int FEW = 2;

    private final MemoryBudget memory;
    private int[] positions = {};
    private int count;
    private int breaks;

    FieldEnds(MemoryBudget memory) {
        this.memory = memory;
    }

    int[] positions() {
        return positions;
    }

    int count() {
        return count;
    }

    /// How many are line breaks.
    int breaks() {
        return breaks;
    }

    /// Lists those that are marked from word `first` up to `end`.
    void list(Marks marks, int first, int end) {
        // The block before tells how dense this one is likely to be.
        boolean sparse = count < (end - first) * FEW / 2;
        int listed = 0;
        int lines = 0;
        for (int word = first; word < end; word++) {
            if (listed + Long.SIZE + UNROLLED > positions.length) {
                grow(marks, word, end, listed);
            }
            long ends = marks.ends(word);
            list(
                    sparse ? listFew(ends, Long.SIZE * word, listed) : ends,
                    Long.SIZE * word,
                    sparse ? listed + FEW : listed);
            listed += Long.bitCount(ends);
            lines += Long.bitCount(marks.breaks(word));
        }
        count = listed;
        breaks = lines;
    }

    /// Gives the bits that are left.
    private long listFew(long bits, int base, int at) {
        long rest = bits & (bits - 1);
        positions[at] = base + Long.numberOfTrailingZeros(bits);
        positions[at + 1] = base + Long.numberOfTrailingZeros(rest);
        return rest & (rest - 1);
    }

    /// Writes positions in groups, past the last if need be, since a branch on each bit would be mispredicted.
    private void list(long bits, int base, int at) {
        int[] out = positions;
        long rest = bits;
        for (int group = at; rest != 0; group += UNROLLED) {
            for (int i = 0; i < UNROLLED; i++) {
                out[group + i] = base + Long.numberOfTrailingZeros(rest);
                rest &= rest - 1;
            }
        }
    }

    private void grow(Marks marks, int first, int end, int listed) {
        long needed = (long) listed + Long.SIZE + UNROLLED;
        for (int word = first; word < end; word++) {
            needed += Long.bitCount(marks.ends(word));
        }
        positions = grown(positions, needed, memory);
    }

    /// The array, or a copy with the room that is needed and a little more for the blocks to come.
    static int[] grown(int[] array, long needed, MemoryBudget memory) {
        if (needed <= array.length) {
            return array;
        }
        int length = Math.toIntExact(needed + needed / 8);
        memory.reserve((long) Integer.BYTES * (length - array.length));
        return Arrays.copyOf(array, length);
    }
}
