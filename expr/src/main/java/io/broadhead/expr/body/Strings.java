package io.broadhead.expr.body;

/// Comparison and search on UTF-8. A string is an array, an offset and a length.
public final class Strings {
    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private Strings() {}

    public static boolean equal(byte[] a, int aOffset, int aLength, byte[] b, int bOffset, int bLength) {
        return aLength == bLength && commonPrefix(a, aOffset, b, bOffset, aLength) == aLength;
    }

    /// Compares by unsigned bytes, which is the order of code points.
    public static boolean less(byte[] a, int aOffset, int aLength, byte[] b, int bOffset, int bLength) {
        int shorter = Math.min(aLength, bLength);
        int same = commonPrefix(a, aOffset, b, bOffset, shorter);
        return same == shorter ? aLength < bLength : (a[aOffset + same] & 0xFF) < (b[bOffset + same] & 0xFF);
    }

    public static boolean startsWith(byte[] a, int aOffset, int aLength, byte[] b, int bOffset, int bLength) {
        return aLength >= bLength && commonPrefix(a, aOffset, b, bOffset, bLength) == bLength;
    }

    public static boolean endsWith(byte[] a, int aOffset, int aLength, byte[] b, int bOffset, int bLength) {
        return aLength >= bLength && commonPrefix(a, aOffset + aLength - bLength, b, bOffset, bLength) == bLength;
    }

    public static boolean contains(byte[] a, int aOffset, int aLength, byte[] b, int bOffset, int bLength) {
        return indexOf(a, aOffset, aLength, b, bOffset, bLength) >= 0;
    }

    /// Where `b` first occurs in `a`, or -1. Eight places at a time are tested for `b`'s first and last bytes.
    public static int indexOf(byte[] a, int aOffset, int aLength, byte[] b, int bOffset, int bLength) {
        int places = aLength - bLength + 1;
        if (places < 8 || bLength == 0) {
            for (int start = 0; start < places; start++) {
                if (commonPrefix(a, aOffset + start, b, bOffset, bLength) == bLength) {
                    return start;
                }
            }
            return -1;
        }
        long first = (b[bOffset] & 0xFF) * LOW_BITS;
        long last = (b[bOffset + bLength - 1] & 0xFF) * LOW_BITS;
        for (int next = 0; next < places; next += 8) {
            int start = Math.min(next, places - 8);
            long differences =
                    (Bytes.word(a, aOffset + start) ^ first) | (Bytes.word(a, aOffset + start + bLength - 1) ^ last);
            // This marks every zero byte, and perhaps some that follow one.
            for (long hits = (differences - LOW_BITS) & ~differences & HIGH_BITS; hits != 0; hits &= hits - 1) {
                int hit = start + (Long.numberOfTrailingZeros(hits) >> 3);
                if (commonPrefix(a, aOffset + hit, b, bOffset, bLength) == bLength) {
                    return hit;
                }
            }
        }
        return -1;
    }

    private static int commonPrefix(byte[] a, int aOffset, byte[] b, int bOffset, int limit) {
        int same = 0;
        while (same <= limit - 8 && Bytes.word(a, aOffset + same) == Bytes.word(b, bOffset + same)) {
            same += 8;
        }
        while (same < limit && a[aOffset + same] == b[bOffset + same]) {
            same++;
        }
        return same;
    }
}
