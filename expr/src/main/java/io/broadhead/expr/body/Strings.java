package io.broadhead.expr.body;

/// Comparison and search on UTF-8. A string is an array, an offset and a length.
public final class Strings {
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
        for (int start = 0; start <= aLength - bLength; start++) {
            if (commonPrefix(a, aOffset + start, b, bOffset, bLength) == bLength) {
                return true;
            }
        }
        return false;
    }

    private static int commonPrefix(byte[] a, int aOffset, byte[] b, int bOffset, int limit) {
        int same = 0;
        while (same < limit && a[aOffset + same] == b[bOffset + same]) {
            same++;
        }
        return same;
    }
}
