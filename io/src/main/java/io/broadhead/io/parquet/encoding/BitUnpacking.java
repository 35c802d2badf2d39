package io.broadhead.io.parquet.encoding;

import io.broadhead.engine.column.Bitmaps;
import io.broadhead.io.bytes.LittleEndian;

/// Reads numbers of up to 32 bits that lie end to end from `offset`, least significant bit first.
public final class BitUnpacking {
    private BitUnpacking() {}

    static int get(byte[] bytes, int offset, int width, int index) {
        return (int) (wordAt(bytes, offset, (long) index * width) & ((1L << width) - 1));
    }

    /// A word whose low 57 bits or more are those from `bit` on.
    static long wordAt(byte[] bytes, int offset, long bit) {
        return LittleEndian.getLong(bytes, offset + (int) (bit >>> 3)) >>> (bit & 7);
    }

    /// How many of `count` numbers from the one at index `first` are `value`, a word of them at a time.
    static int count(byte[] bytes, int offset, int width, int first, int count, int value) {
        int perWord = 56 / width;
        long lowBits = ((1L << (perWord * width)) - 1) / ((1L << width) - 1);
        int found = 0;
        for (long done = 0; done < count; done += perWord) {
            long same = ~(wordAt(bytes, offset, (first + done) * width) ^ lowBits * value);
            long equal = lowBits & ((1L << (width * Math.min(perWord, count - done))) - 1);
            for (int bit = 0; bit < width; bit++) {
                equal &= same >>> bit;
            }
            found += Long.bitCount(equal);
        }
        return found;
    }

    /// As [#unpack], for numbers of one bit. It overwrites up to 7 bytes more.
    static void unpackBits(byte[] bytes, int offset, int first, int count, byte[] out, int at) {
        for (int done = 0; done < count; done += Byte.SIZE) {
            int eight = (int) wordAt(bytes, offset, (long) first + done) & 0xFF;
            LittleEndian.setLong(out, at + done, Bitmaps.marks(eight));
        }
    }

    /// Writes `count` numbers from the one at index `first` to `out`, from `at` on.
    public static void unpack(byte[] bytes, int offset, int width, int first, int count, int[] out, int at) {
        int done = 0;
        for (; done < count && ((first + done) & 7) != 0; done++) {
            out[at + done] = get(bytes, offset, width, first + done);
        }
        int groups = width <= 16 ? (count - done) >>> 3 : 0;
        unpackGroups(bytes, offset + ((first + done) >>> 3) * width, width, groups, out, at + done);
        for (done += 8 * groups; done < count; done++) {
            out[at + done] = get(bytes, offset, width, first + done);
        }
    }

    /// Eight numbers take `width` bytes, and four of up to 16 bits fit in a word.
    private static void unpackGroups(byte[] bytes, int offset, int width, int groups, int[] out, int at) {
        int mask = (1 << width) - 1;
        for (int group = 0; group < groups; group++) {
            long low = LittleEndian.getLong(bytes, offset + group * width);
            long high = wordAt(bytes, offset + group * width, 4L * width);
            int i = at + 8 * group;
            out[i] = (int) low & mask;
            out[i + 1] = (int) (low >>> width) & mask;
            out[i + 2] = (int) (low >>> (2 * width)) & mask;
            out[i + 3] = (int) (low >>> (3 * width)) & mask;
            out[i + 4] = (int) high & mask;
            out[i + 5] = (int) (high >>> width) & mask;
            out[i + 6] = (int) (high >>> (2 * width)) & mask;
            out[i + 7] = (int) (high >>> (3 * width)) & mask;
        }
    }
}
