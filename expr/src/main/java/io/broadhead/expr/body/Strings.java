package io.broadhead.expr.body;

/// Comparison and search on UTF-8. A string is an array, an offset and a length.
public final class Strings {
    /// A search may compare a needle of up to this many bytes at every place, and still take linear time.
    private static final int SHORT_NEEDLE = 64;

    private Strings() {}

    public static boolean equal(byte[] a, int aOffset, int aLength, byte[] b, int bOffset, int bLength) {
        return aLength == bLength && same(a, aOffset, b, bOffset, aLength);
    }

    /// Compares by unsigned bytes, which is the order of code points.
    public static boolean less(byte[] a, int aOffset, int aLength, byte[] b, int bOffset, int bLength) {
        int shorter = Math.min(aLength, bLength);
        int same = commonPrefix(a, aOffset, b, bOffset, shorter);
        return same == shorter ? aLength < bLength : (a[aOffset + same] & 0xFF) < (b[bOffset + same] & 0xFF);
    }

    public static boolean startsWith(byte[] a, int aOffset, int aLength, byte[] b, int bOffset, int bLength) {
        return aLength >= bLength && same(a, aOffset, b, bOffset, bLength);
    }

    public static boolean endsWith(byte[] a, int aOffset, int aLength, byte[] b, int bOffset, int bLength) {
        return aLength >= bLength && same(a, aOffset + aLength - bLength, b, bOffset, bLength);
    }

    public static boolean contains(byte[] a, int aOffset, int aLength, byte[] b, int bOffset, int bLength) {
        return indexOf(a, aOffset, aLength, b, bOffset, bLength) >= 0;
    }

    /// Where `b` first occurs in `a`, or -1. Eight places at a time are tested for `b`'s first and last bytes.
    public static int indexOf(byte[] a, int aOffset, int aLength, byte[] b, int bOffset, int bLength) {
        if (bLength == 0) {
            return 0;
        }
        if (bLength > SHORT_NEEDLE) {
            return TwoWay.find(a, aOffset, aLength, b, bOffset, bLength, 1);
        }
        int places = aLength - bLength + 1;
        long first = (b[bOffset] & 0xFF) * Utf8.LOW_BITS;
        long last = (b[bOffset + bLength - 1] & 0xFF) * Utf8.LOW_BITS;
        for (int start = 0; start < places; start += 8) {
            long differences = (Bytes.roughWord(a, aOffset + start, places - start) ^ first)
                    | (Bytes.roughWord(a, aOffset + start + bLength - 1, places - start) ^ last);
            for (long hits = zeroBytes(differences); hits != 0; hits &= hits - 1) {
                int hit = start + (Long.numberOfTrailingZeros(hits) >> 3);
                if (hit < places && (bLength <= 2 || same(a, aOffset + hit, b, bOffset, bLength))) {
                    return hit;
                }
            }
        }
        return -1;
    }

    /// Where `b` last occurs in `a`, or -1.
    public static int lastIndexOf(byte[] a, int aOffset, int aLength, byte[] b, int bOffset, int bLength) {
        int last = aLength - bLength;
        if (bLength > SHORT_NEEDLE) {
            int skipped = TwoWay.find(a, aOffset + aLength - 1, aLength, b, bOffset + bLength - 1, bLength, -1);
            return skipped < 0 ? -1 : last - skipped;
        }
        for (int at = last; at >= 0; at--) {
            if (same(a, aOffset + at, b, bOffset, bLength)) {
                return at;
            }
        }
        return -1;
    }

    /// Where the first `b` from the position `from` on ends; or -1 if there is none, or `from` is -1.
    public static int after(byte[] a, int aOffset, int aLength, int from, byte[] b, int bOffset, int bLength) {
        int found = from < 0 ? -1 : indexOf(a, aOffset + from, aLength - from, b, bOffset, bLength);
        return found < 0 ? -1 : from + found + bLength;
    }

    public static boolean isPosition(int found) {
        return found >>> 31 == 0;
    }

    /// Whether `a` ends with `b`, at or after a position that is not -1.
    public static boolean endsAfter(byte[] a, int aOffset, int aLength, int from, byte[] b, int bOffset, int bLength) {
        return from >= 0 && endsWith(a, aOffset + from, aLength - from, b, bOffset, bLength);
    }

    /// The top bit of each byte of a word for those of the first eight of `count` bytes that are `unit`.
    public static long marks(byte[] text, int offset, int count, int unit) {
        long equal = zeroBytes(Bytes.roughWord(text, offset, count) ^ (unit & 0xFF) * Utf8.LOW_BITS);
        return equal & -1L >>> (64 - 8 * Math.min(count, 8));
    }

    /// The top bit of each byte of a word that is 0.
    static long zeroBytes(long word) {
        return ~((word & ~Utf8.HIGH_BITS) + ~Utf8.HIGH_BITS | word) & Utf8.HIGH_BITS;
    }

    private static boolean same(byte[] a, int aOffset, byte[] b, int bOffset, int length) {
        int at = 0;
        for (; at < length - 8; at += 8) {
            if (Bytes.word(a, aOffset + at) != Bytes.word(b, bOffset + at)) {
                return false;
            }
        }
        return length == 0 || Bytes.word(a, aOffset + at, length - at) == Bytes.word(b, bOffset + at, length - at);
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
