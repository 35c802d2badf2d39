package io.broadhead.engine.column;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/// Reads short ranges of a byte array a word at a time.
public final class ByteRanges {
    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private ByteRanges() {}

    static long word(byte[] bytes, int offset) {
        return (long) WORD.get(bytes, offset);
    }

    public static void setWord(byte[] bytes, int offset, long word) {
        WORD.set(bytes, offset, word);
    }

    /// The bits of a little-endian word that its first `count` bytes take.
    public static long lowBytes(int count) {
        return count <= 0 ? 0 : -1L >>> (Long.SIZE - Byte.SIZE * Math.min(count, Long.BYTES));
    }

    /// The first 8 of `length` bytes as a little-endian word, with zeros for those that are missing.
    public static long word(byte[] bytes, int offset, int length) {
        if (length <= 0) {
            return 0;
        }
        if (offset <= bytes.length - Long.BYTES) {
            return (long) WORD.get(bytes, offset) & lowBytes(length);
        }
        long word = 0;
        for (int i = length - 1; i >= 0; i--) {
            word = word << 8 | (bytes[offset + i] & 0xFF);
        }
        return word;
    }

    /// Whether the strings in two spans are the same.
    public static boolean equal(byte[] a, long aSpan, byte[] b, long bSpan) {
        int length = Vec.length(aSpan);
        if (length != Vec.length(bSpan)) {
            return false;
        }
        for (int i = 0; i < length; i += Long.BYTES) {
            if (word(a, Vec.offset(aSpan) + i, length - i) != word(b, Vec.offset(bSpan) + i, length - i)) {
                return false;
            }
        }
        return true;
    }

    /// Orders the strings in two spans by their bytes.
    public static int compare(byte[] a, long aSpan, byte[] b, long bSpan) {
        return Arrays.compareUnsigned(
                a,
                Vec.offset(aSpan),
                Vec.offset(aSpan) + Vec.length(aSpan),
                b,
                Vec.offset(bSpan),
                Vec.offset(bSpan) + Vec.length(bSpan));
    }

    /// Gives `at + length`, and may overwrite the 16 bytes from `at` on.
    public static int copy(byte[] bytes, int offset, int length, byte[] out, int at) {
        if (length <= 2 * Long.BYTES && offset <= bytes.length - 2 * Long.BYTES) {
            setWord(out, at, word(bytes, offset));
            setWord(out, at + Long.BYTES, word(bytes, offset + Long.BYTES));
        } else {
            System.arraycopy(bytes, offset, out, at, length);
        }
        return at + length;
    }
}
