package io.broadhead.io.parquet.encoding;

import io.broadhead.io.bytes.ByteSink;
import io.broadhead.io.bytes.LittleEndian;

/// Writes what [HybridDecoder] reads.
public final class HybridEncoder {
    /// Shorter repeats would save few bytes, and cost a reader a mispredicted branch each.
    public static final int SHORTEST_REPEAT = 64;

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
                writeRepeat(numbers[next], end - next, width, out);
                written = end;
                next = end;
            } else {
                next = Math.min(to, next + 8);
            }
        }
        writePacked(numbers, written, to, width, out);
    }

    public static void writeRepeat(int number, int times, int width, ByteSink out) {
        out.putVarint((long) times << 1);
        out.put(number, (width + 7) >>> 3);
    }

    /// Writes numbers end to end, padded with zeros to a multiple of eight of them.
    private static void writePacked(int[] numbers, int from, int to, int width, ByteSink out) {
        if (from == to) {
            return;
        }
        int groups = Math.ceilDiv(to - from, 8);
        out.putVarint((long) groups << 1 | 1);
        int at = out.claim((long) groups * width);
        byte[] bytes = out.array();
        long pending = 0;
        int bits = 0;
        for (int i = from; i < to; i++) {
            pending |= Integer.toUnsignedLong(numbers[i]) << bits;
            bits += width;
            if (bits >= Integer.SIZE) {
                LittleEndian.setInt(bytes, at, (int) pending);
                at += Integer.BYTES;
                pending >>>= Integer.SIZE;
                bits -= Integer.SIZE;
            }
        }
        for (; at < out.size(); at++, pending >>>= Byte.SIZE) {
            bytes[at] = (byte) pending;
        }
    }
}
