package io.broadhead.io.parquet.encoding;

import io.broadhead.engine.column.Bitmaps;
import io.broadhead.io.bytes.LittleEndian;

/// Reads numbers of up to 32 bits that lie end to end from `offset`, least significant bit first.
final class BitUnpacking {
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

    /// Writes `count` bits from the one at index `first` as bytes, from `at` on. It overwrites up to 7 bytes more.
    static void unpackBits(byte[] bytes, int offset, int first, int count, byte[] out, int at) {
        for (int done = 0; done < count; done += Byte.SIZE) {
            int eight = (int) wordAt(bytes, offset, (long) first + done) & 0xFF;
            LittleEndian.setLong(out, at + done, Bitmaps.marks(eight));
        }
    }
}
