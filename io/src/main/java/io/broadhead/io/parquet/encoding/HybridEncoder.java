package io.broadhead.io.parquet.encoding;

import io.broadhead.io.bytes.ByteSink;

/// Writes what [HybridDecoder] reads.
public final class HybridEncoder {
    /// Shorter repeats would save few bytes, and cost a reader a mispredicted branch each.
    private static final int SHORTEST_REPEAT = 64;

    private HybridEncoder() {}

    /// The bits that the numbers up to `most` take.
    public static int widthOf(int most) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(most);
    }

    public static void write(int[] numbers, int from, int to, int width, ByteSink out) {
        int written = from;
        int next = from;
        while (next < to) {
            int end = next + 1;
            while (end < to && numbers[end] == numbers[next]) {
                end++;
            }
            if (end - next >= SHORTEST_REPEAT) {
                writePacked(numbers, written, next, width, out);
                out.putVarint((long) (end - next) << 1);
                out.put(numbers[next], (width + 7) >>> 3);
                written = end;
                next = end;
            } else {
                next = Math.min(to, next + 8);
            }
        }
        writePacked(numbers, written, to, width, out);
    }

    private static void writePacked(int[] numbers, int from, int to, int width, ByteSink out) {
        if (from < to) {
            out.putVarint((long) Math.ceilDiv(to - from, 8) << 1 | 1);
            pack(numbers, from, to, width, out);
        }
    }

    /// Writes numbers end to end, padded with zeros to a multiple of eight of them.
    static void pack(int[] numbers, int from, int to, int width, ByteSink out) {
        int padded = from + 8 * Math.ceilDiv(to - from, 8);
        long pending = 0;
        int bits = 0;
        for (int i = from; i < padded; i++) {
            pending |= (i < to ? Integer.toUnsignedLong(numbers[i]) : 0) << bits;
            bits += width;
            if (bits >= Integer.SIZE) {
                out.put(pending, Integer.BYTES);
                pending >>>= Integer.SIZE;
                bits -= Integer.SIZE;
            }
        }
        out.put(pending, bits / Byte.SIZE);
    }
}
