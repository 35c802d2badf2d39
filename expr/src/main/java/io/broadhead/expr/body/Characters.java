package io.broadhead.expr.body;

/// Counts and positions of the code points in UTF-8. A position is a number of bytes from the string's
/// start.
public final class Characters {
    private static final long HIGH_BITS = 0x8080808080808080L;

    private Characters() {}

    public static long bytes(int length) {
        return length;
    }

    public static long count(byte[] text, int offset, int length) {
        int continuations = 0;
        int at = 0;
        for (; at <= length - 8; at += 8) {
            long word = Bytes.word(text, offset + at);
            continuations += Long.bitCount(word & ~(word << 1) & HIGH_BITS);
        }
        for (; at < length; at++) {
            continuations += continues(text[offset + at]) ? 1 : 0;
        }
        return bytes(length - continuations);
    }

    /// The position of the code point at `index`, which counts from the end if it is negative. An index outside
    /// the
    /// string gives its nearer end.
    public static int position(byte[] text, int offset, int length, long index) {
        if (index >= length || index <= -length) {
            return index > 0 ? length : 0;
        }
        int step = index < 0 ? -1 : 1;
        int at = index < 0 ? length : 0;
        for (int left = (int) index * step; left > 0; ) {
            at += step;
            left = at == 0 || at == length ? 0 : continues(text[offset + at]) ? left : left - 1;
        }
        return at;
    }

    /// Where `count` code points from `index` end. Those that would lie before the string count too.
    public static int sliceEnd(byte[] text, int offset, int length, long index, long count) {
        long end = index + Math.max(count, 0L);
        return index < 0 == end < 0 ? position(text, offset, length, end) : length;
    }

    /// Where the last `count` code points start, or all but the first `-count`.
    public static int tailStart(byte[] text, int offset, int length, long count) {
        return count == 0 ? length : position(text, offset, length, -Math.max(count, -Long.MAX_VALUE));
    }

    public static int add(int offset, int position) {
        return offset + position;
    }

    public static int between(int start, int end) {
        return end - start;
    }

    private static boolean continues(int unit) {
        return (unit & 0xC0) == 0x80;
    }
}
