package io.broadhead.expr.body;

/// Steps through UTF-8 by indices into its array. Damaged text gives odd characters, but is never read past its end.
public final class Utf8 {
    static final long LOW_BITS = 0x0101010101010101L;
    static final long HIGH_BITS = 0x8080808080808080L;

    static final int REPLACEMENT = 0xFFFD;

    private Utf8() {}

    static boolean continues(int unit) {
        return (unit & 0xC0) == 0x80;
    }

    /// Where the character at `at` ends.
    public static int next(byte[] text, int at, int end) {
        int after = at + 1;
        while (after < end && continues(text[after])) {
            after++;
        }
        return after;
    }

    /// Where the character that ends at `at` starts.
    public static int previous(byte[] text, int start, int at) {
        int before = at - 1;
        while (before > start && continues(text[before])) {
            before--;
        }
        return before;
    }

    /// The one code point between two indices.
    public static int decode(byte[] text, int from, int to) {
        if (to - from == 1 || to - from > 4) {
            return text[from] >= 0 ? text[from] : REPLACEMENT;
        }
        int point = text[from] & (0x7F >> (to - from));
        for (int at = from + 1; at < to; at++) {
            point = point << 6 | (text[at] & 0x3F);
        }
        return point > Character.MAX_CODE_POINT ? REPLACEMENT : point;
    }

    public static int encode(int point, byte[] out, int at) {
        int following = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
        out[at++] = (byte) (following == 0 ? point : 0xF80 >> following | point >> (6 * following));
        for (int i = following - 1; i >= 0; i--) {
            out[at++] = (byte) (0x80 | (point >> (6 * i) & 0x3F));
        }
        return at;
    }

    /// Up to 32 bytes are read as four words that may overlap, since a loop's end would be guessed wrong.
    public static boolean isAscii(byte[] text, int offset, int length) {
        if (length <= 8) {
            return length == 0 || (Bytes.word(text, offset, length) & HIGH_BITS) == 0;
        }
        int last = length - 8;
        long bits = Bytes.word(text, offset)
                | Bytes.word(text, offset + Math.min(8, last))
                | Bytes.word(text, offset + Math.min(16, last))
                | Bytes.word(text, offset + last);
        for (int at = 24; at < last; at += 8) {
            bits |= Bytes.word(text, offset + at);
        }
        return (bits & HIGH_BITS) == 0;
    }
}
