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

    private Bitmaps() {}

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
            for (; i + 8 <= count; i += 8) {
                // Byte k keeps bit k of a copy, and adding 0x7f carries it to the byte's top.
                long spread = ((bits.get(JAVA_BYTE, (start + i) >>> 3) & 0xFFL) * LOW_BITS) & 0x8040201008040201L;
                EIGHT_MARKS.set(marks, i, ((spread + 0x7F * LOW_BITS) >>> 7) & LOW_BITS);
            }
        }
        for (; i < count; i++) {
            marks[i] = (byte) get(bits, start + (rows == null ? i : rows[i]));
        }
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
        while (i < count) {
            long at = start + i;
            int shift = (int) (at & 7);
            if (shift == 0 && i + 8 <= count) {
                bits.set(JAVA_BYTE, at >>> 3, (byte) (((long) EIGHT_MARKS.get(marks, i) * 0x0102040810204080L) >>> 56));
                i += 8;
            } else {
                int earlier = bits.get(JAVA_BYTE, at >>> 3) & ((1 << shift) - 1);
                bits.set(JAVA_BYTE, at >>> 3, (byte) (earlier | marks[i++] << shift));
            }
        }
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
    static void set(MemorySegment bits, long start, long count) {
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
        int set = 0;
        int i = 0;
        for (; i + 8 <= count; i += 8) {
            set += Long.bitCount((long) EIGHT_MARKS.get(marks, i));
        }
        for (; i < count; i++) {
            set += marks[i];
        }
        return set;
    }

    /// How many of `length` bits from `start` are set.
    public static long count(MemorySegment bits, long start, long length) {
        long set = 0;
        long end = start + length;
        long at = start;
        while (at < end) {
            boolean wholeWord = (at & 7) == 0 && at + 64 <= end;
            set += wholeWord ? Long.bitCount(bits.get(JAVA_LONG_UNALIGNED, at >>> 3)) : get(bits, at);
            at += wholeWord ? 64 : 1;
        }
        return set;
    }
}
