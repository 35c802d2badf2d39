package io.broadhead.engine.column;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Converts between Arrow's bitmaps, least significant bit first, and one byte of 0 or 1 for each row.
public final class Bitmaps {
    private static final VarHandle EIGHT_MARKS =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long LOW_BITS = 0x0101010101010101L;

    /// Their total fits in a byte.
    private static final int MARKS_PER_SUM = 128;

    /// The eight marks of each byte of a bitmap.
    private static final long[] SPREAD = new long[256];

    static {
        Arrays.setAll(SPREAD, bits -> Long.expand(bits, LOW_BITS));
    }

    private Bitmaps() {}

    /// Eight bits as the bytes of a word, least significant first.
    public static long marks(int eight) {
        return SPREAD[eight];
    }

    public static int get(MemorySegment bits, long index) {
        return (bits.get(JAVA_BYTE, index >>> 3) >> (index & 7)) & 1;
    }

    /// Reads the bits at `start + rows[i]`, or at `start + i` if `rows` is null.
    public static void unpack(MemorySegment bits, long start, int @Nullable [] rows, int count, byte[] marks) {
        int i = 0;
        if (rows == null) {
            for (; i < count && ((start + i) & 7) != 0; i++) {
                marks[i] = (byte) get(bits, start + i);
            }
            for (; i + Long.SIZE <= count; i += Long.SIZE) {
                unpackWord(bits.get(JAVA_LONG_UNALIGNED, (start + i) >>> 3), marks, i);
            }
            for (; i + 8 <= count; i += 8) {
                EIGHT_MARKS.set(marks, i, SPREAD[bits.get(JAVA_BYTE, (start + i) >>> 3) & 0xFF]);
            }
        }
        for (; i < count; i++) {
            marks[i] = (byte) get(bits, start + (rows == null ? i : rows[i]));
        }
    }

    /// Gives each bit of all the words its mark.
    public static void unpack(long[] words, byte[] marks) {
        for (int i = 0; i < words.length; i++) {
            unpackWord(words[i], marks, Long.SIZE * i);
        }
    }

    private static void unpackWord(long word, byte[] marks, int at) {
        for (int bit = 0; bit < Long.SIZE; bit += 8) {
            EIGHT_MARKS.set(marks, at + bit, SPREAD[(int) (word >>> bit) & 0xFF]);
        }
    }

    /// Writes the first `count` bits of some words from `start` on, a multiple of 64, and zeros the rest of the last
    /// word.
    public static void write(long[] words, int count, MemorySegment bits, long start) {
        int last = (count - 1) / Long.SIZE;
        MemorySegment.copy(words, 0, bits, JAVA_LONG_UNALIGNED, start / Byte.SIZE, last);
        bits.setAtIndex(JAVA_LONG_UNALIGNED, start / Long.SIZE + last, words[last] & -1L >>> -count);
    }

    /// Copies `count` bits, or ones if there is no bitmap, into words from the bit `at` on. Later bits are left open.
    public static void read(@Nullable MemorySegment bits, long start, int count, long[] words, int at) {
        int done = 0;
        for (; done < count && (at + done) % Long.SIZE != 0; done++) {
            long bit = 1L << (at + done);
            int word = (at + done) / Long.SIZE;
            words[word] = (words[word] & ~bit) | (bits == null || get(bits, start + done) != 0 ? bit : 0);
        }
        int first = Math.ceilDiv(at + done, Long.SIZE);
        int whole = (count - done) / Long.SIZE;
        if (bits == null) {
            Arrays.fill(words, first, Math.max(first, Math.ceilDiv(at + count, Long.SIZE)), -1);
            return;
        }
        long from = (start + done) >>> 3;
        int shift = (int) (start + done) & 7;
        MemorySegment.copy(bits, JAVA_LONG_UNALIGNED, from, words, first, whole);
        for (int i = 0; shift != 0 && i < whole; i++) {
            words[first + i] =
                    words[first + i] >>> shift | (long) bits.get(JAVA_BYTE, from + Long.BYTES * (i + 1L)) << -shift;
        }
        long last = 0;
        for (int i = done + Long.SIZE * whole; i < count; i++) {
            last |= (long) get(bits, start + i) << (at + i);
        }
        if (done + Long.SIZE * whole < count) {
            words[first + whole] = last;
        }
    }

    /// Writes bits from `start` on, and zeros the rest of the last byte.
    public static void pack(byte[] marks, int count, MemorySegment bits, long start) {
        int i = 0;
        for (; (start & 7) == 0 && i + Long.SIZE <= count; i += Long.SIZE) {
            bits.set(JAVA_LONG_UNALIGNED, (start + i) >>> 3, packWord(marks, i));
        }
        while (i < count) {
            long at = start + i;
            int shift = (int) (at & 7);
            if (shift == 0 && i + 8 <= count) {
                bits.set(JAVA_BYTE, at >>> 3, (byte) packEight(marks, i));
                i += 8;
            } else {
                int earlier = bits.get(JAVA_BYTE, at >>> 3) & ((1 << shift) - 1);
                bits.set(JAVA_BYTE, at >>> 3, (byte) (earlier | marks[i++] << shift));
            }
        }
    }

    /// Fills all the words from their marks.
    public static void pack(byte[] marks, long[] words) {
        for (int i = 0; i < words.length; i++) {
            words[i] = packWord(marks, Long.SIZE * i);
        }
    }

    private static long packWord(byte[] marks, int at) {
        long word = 0;
        for (int bit = 0; bit < Long.SIZE; bit += 8) {
            word |= packEight(marks, at + bit) << bit;
        }
        return word;
    }

    private static long packEight(byte[] marks, int at) {
        return ((long) EIGHT_MARKS.get(marks, at) * 0x0102040810204080L) >>> 56;
    }

    /// Copies `count` bits to `start`, and zeros the rest of the last byte.
    static void copy(MemorySegment source, long from, int count, MemorySegment bits, long start) {
        byte[] marks = new byte[Math.min(count, Batch.MAX_ROWS)];
        for (int done = 0; done < count; done += marks.length) {
            int size = Math.min(marks.length, count - done);
            unpack(source, from + done, null, size, marks);
            pack(marks, size, bits, start + done);
        }
    }

    /// Sets `count` bits from `start` on, and zeros the rest of the last byte.
    public static void set(MemorySegment bits, long start, long count) {
        if (count == 0) {
            return;
        }
        long end = start + count;
        int earlier = bits.get(JAVA_BYTE, start >>> 3);
        bits.asSlice(start >>> 3, Math.ceilDiv(end, 8) - (start >>> 3)).fill((byte) -1);
        bits.set(JAVA_BYTE, start >>> 3, (byte) (earlier | -1 << (start & 7)));
        long last = (end - 1) >>> 3;
        bits.set(JAVA_BYTE, last, (byte) (bits.get(JAVA_BYTE, last) & 0xFF >>> (-end & 7)));
    }

    /// How many of the first `count` marks are 1.
    public static int count(byte[] marks, int count) {
        return count(marks, 0, count);
    }

    /// How many of the marks from `from` up to `to` are 1.
    public static int count(byte[] marks, int from, int to) {
        int set = 0;
        int i = from;
        for (; i + MARKS_PER_SUM <= to; i += MARKS_PER_SUM) {
            long sums = 0;
            for (int at = 0; at < MARKS_PER_SUM; at += 8) {
                sums += (long) EIGHT_MARKS.get(marks, i + at);
            }
            set += (int) ((sums * LOW_BITS) >>> 56);
        }
        for (; i < to; i++) {
            set += marks[i];
        }
        return set;
    }

    /// Whether each of the first `count` marks that is 1 is so among the `others` too.
    static boolean isWithin(byte[] marks, byte[] others, int count) {
        long beyond = 0;
        int i = 0;
        for (; i + 8 <= count; i += 8) {
            beyond |= (long) EIGHT_MARKS.get(marks, i) & ~(long) EIGHT_MARKS.get(others, i);
        }
        for (; i < count; i++) {
            beyond |= marks[i] & ~others[i];
        }
        return beyond == 0;
    }

    /// Whether any of the first `count` marks is 0.
    public static boolean hasZero(byte[] marks, int count) {
        return (count > MARKS_PER_SUM && count(marks, MARKS_PER_SUM) < MARKS_PER_SUM) || count(marks, count) < count;
    }

    /// How many of `length` bits from `start` are set.
    public static long count(MemorySegment bits, long start, long length) {
        long set = 0;
        long end = start + length;
        long at = start;
        for (; at < end && (at & 7) != 0; at++) {
            set += get(bits, at);
        }
        for (; at + Long.SIZE <= end; at += Long.SIZE) {
            set += Long.bitCount(bits.get(JAVA_LONG_UNALIGNED, at >>> 3));
        }
        for (; at < end; at += Byte.SIZE) {
            set += Integer.bitCount(bits.get(JAVA_BYTE, at >>> 3) & ((1 << Math.min(Byte.SIZE, end - at)) - 1));
        }
        return set;
    }

    /// Each bit becomes the parity of the bits up to it.
    public static long prefixParity(long bits) {
        long parity = bits ^ bits << 1;
        parity ^= parity << 2;
        parity ^= parity << 4;
        parity ^= parity << 8;
        parity ^= parity << 16;
        return parity ^ parity << 32;
    }
}
