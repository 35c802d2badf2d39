package io.broadhead.expr.body;

/// Counts and positions of the code points in UTF-8. A position is a number of bytes from the string's start.
public final class Characters {
    private Characters() {}

    public static long bytes(int length) {
        return length;
    }

    public static long count(byte[] text, int offset, int length) {
        return length <= 32 && Utf8.isAscii(text, offset, length)
                ? length
                : length - continuations(text, offset, length);
    }

    private static int continuations(byte[] text, int offset, int length) {
        int count = 0;
        for (int at = 0; at < length; at += 8) {
            long word = Bytes.word(text, offset + at, length - at);
            count += Long.bitCount(word & ~(word << 1) & Utf8.HIGH_BITS);
        }
        return count;
    }

    /// The position of the code point at `index`, which counts from the end if it is negative. An index outside the
    /// string gives its nearer end.
    public static int position(byte[] text, int offset, int length, long index) {
        return index >= 0 && index <= 16 && startsAsAscii(text, offset, length, (int) index)
                ? Math.min((int) index, length)
                : anyPosition(text, offset, length, index);
    }

    /// Whether up to 16 bytes are ASCII. It may be wrongly false if the string is shorter, and so needs nothing that
    /// depends on the length. The positions of one string share its loads.
    private static boolean startsAsAscii(byte[] text, int offset, int length, int count) {
        long first = Bytes.roughWord(text, offset, length) & highBits(Math.min(count, 8));
        return (first | (Bytes.roughWord(text, offset + 8, length - 8) & highBits(Math.max(count - 8, 0)))) == 0;
    }

    private static long highBits(int bytes) {
        // Shifting twice lets all of the word go.
        return Utf8.HIGH_BITS >>> (32 - 4 * bytes) >>> (32 - 4 * bytes);
    }

    private static int anyPosition(byte[] text, int offset, int length, long index) {
        if (index >= length || index <= -length) {
            return index > 0 ? length : 0;
        }
        int steps = (int) index;
        int ifAscii = steps < 0 ? length + steps : steps;
        return Utf8.isAscii(text, steps < 0 ? offset + ifAscii : offset, Math.abs(steps))
                ? ifAscii
                : walk(text, offset, length, steps);
    }

    private static int walk(byte[] text, int offset, int length, int steps) {
        int at = steps < 0 ? offset + length : offset;
        for (; steps < 0 && at > offset; steps++) {
            at = Utf8.previous(text, offset, at);
        }
        for (; steps > 0 && at < offset + length; steps--) {
            at = Utf8.next(text, at, offset + length);
        }
        return at - offset;
    }

    /// The index at which `count` items from `index` stop. Those that would lie before the string count too.
    public static long sliceStop(long index, long count) {
        long stop = index + Math.max(count, 0L);
        return index < 0 == stop < 0 ? stop : Long.MAX_VALUE;
    }

    /// The index at which the last `count` items start, or all but the first `-count`.
    public static long tailIndex(long count) {
        return count == 0 ? Long.MAX_VALUE : -Math.max(count, -Long.MAX_VALUE);
    }

    public static int add(int offset, int position) {
        return offset + position;
    }

    public static int between(int start, int end) {
        return end - start;
    }

    public static int later(int first, int second) {
        return Math.max(first, second);
    }
}
