package io.broadhead.expr.body;

/// Finds white space, or given characters, at the ends of a string. A position is a number of bytes from its start.
public final class Trims {
    /// Space, and tab to carriage return.
    public static final int ASCII = 0;

    /// Unicode's White_Space.
    public static final int UNICODE = 1;

    /// That and the separators U+001C to U+001F.
    public static final int ARROW = 2;

    private static final long SPACES = ' ' * Utf8.LOW_BITS;

    private Trims() {}

    /// Whether the character between two indices is white space of a kind.
    public static boolean isSpace(byte[] text, int from, int to, int kind) {
        int unit = text[from];
        if (unit >= 0) {
            return unit <= ' ' && ((kind == ARROW ? 0x1_F000_3E00L : 0x1_0000_3E00L) >>> unit & 1) != 0;
        }
        int point = Utf8.decode(text, from, to);
        return kind != ASCII
                && (point == 0x85
                        || point == 0xA0
                        || point == 0x1680
                        || (point >= 0x2000 && point <= 0x200A)
                        || point == 0x2028
                        || point == 0x2029
                        || point == 0x202F
                        || point == 0x205F
                        || point == 0x3000);
    }

    public static boolean isBlank(byte[] text, int offset, int length, int kind) {
        return length > 0 && start(text, offset, length, kind) == length;
    }

    /// The position after the white space at the start.
    public static int start(byte[] text, int offset, int length, int kind) {
        // Plain spaces take no branch.
        int plain = Math.min(length, Long.numberOfTrailingZeros(Bytes.roughWord(text, offset, length) ^ SPACES) >> 3);
        return plain < length && text[offset + plain] <= ' ' ? skipForwards(text, offset, length, plain, kind) : plain;
    }

    private static int skipForwards(byte[] text, int offset, int length, int from, int kind) {
        int end = offset + length;
        int at = offset + from;
        while (at < end && text[at] <= ' ' && isSpace(text, at, Utf8.next(text, at, end), kind)) {
            at = Utf8.next(text, at, end);
        }
        return at - offset;
    }

    /// The position of the white space at the end, which is not before `start`.
    public static int end(byte[] text, int offset, int length, int start, int kind) {
        return length > start && text[offset + length - 1] <= ' '
                ? skipBackwards(text, offset, length, start, kind)
                : length;
    }

    private static int skipBackwards(byte[] text, int offset, int length, int start, int kind) {
        int first = offset + start;
        int at = offset + length;
        while (at > first && text[at - 1] <= ' ' && isSpace(text, Utf8.previous(text, first, at), at, kind)) {
            at = Utf8.previous(text, first, at);
        }
        return at - offset;
    }

    /// The position after the characters at the start that occur in `set`.
    public static int start(byte[] text, int offset, int length, byte[] set, int setOffset, int setLength) {
        int end = offset + length;
        int at = offset;
        while (at < end && isAmong(text, at, Utf8.next(text, at, end), set, setOffset, setLength)) {
            at = Utf8.next(text, at, end);
        }
        return at - offset;
    }

    public static int end(byte[] text, int offset, int length, int start, byte[] set, int setOffset, int setLength) {
        int first = offset + start;
        int at = offset + length;
        while (at > first && isAmong(text, Utf8.previous(text, first, at), at, set, setOffset, setLength)) {
            at = Utf8.previous(text, first, at);
        }
        return at - offset;
    }

    private static boolean isAmong(byte[] text, int from, int to, byte[] set, int setOffset, int setLength) {
        return Strings.contains(set, setOffset, setLength, text, from, to - from);
    }
}
