package io.broadhead.expr.body;

/// The quoted strings of [JsonText]. Each is known by the index of its opening quote.
public final class JsonQuotes {
    private static final int UNICODE_ESCAPE = 6;

    /// The letters of the short escapes, and the characters that they stand for, a byte each.
    private static final long LETTERS = 0x225c2f62666e7274L;

    private static final long MEANINGS = 0x225c2f080c0a0d09L;

    private JsonQuotes() {}

    /// The index after a string, or -1 if it is malformed.
    static int skip(byte[] text, int quote, int end) {
        for (int at = quote + 1; at < end && (text[at] & 0xFF) >= ' '; at++) {
            if (text[at] == '"') {
                return at + 1;
            }
            if (text[at] == '\\') {
                boolean valid = (at + 1 < end && text[at + 1] == 'u')
                        ? at + UNICODE_ESCAPE <= end && unit(text, at) >= 0
                        : at + 1 < end && counterpart(text[at + 1], LETTERS, MEANINGS) >= 0;
                at = valid ? at + 1 : end - 1;
            }
        }
        return -1;
    }

    /// Whether a string's characters are those of a name.
    public static boolean spells(byte[] text, int quote, byte[] name, int offset, int length) {
        int end = offset + length;
        int same = offset;
        int at = quote + 1;
        while (text[at] != '"' && same < end) {
            if (text[at] == '\\') {
                int point = whole(escaped(text, at));
                int next = Utf8.next(name, same, end);
                if (point != Utf8.decode(name, same, next)) {
                    return false;
                }
                at = pastEscape(text, at, point);
                same = next;
            } else if (text[at] == name[same]) {
                at++;
                same++;
            } else {
                return false;
            }
        }
        return text[at] == '"' && same == end;
    }

    static int unquote(byte[] text, int quote, byte[] out, int at) {
        int from = quote + 1;
        while (text[from] != '"') {
            if (text[from] == '\\') {
                int point = whole(escaped(text, from));
                at = Utf8.encode(point, out, at);
                from = pastEscape(text, from, point);
            } else {
                out[at++] = text[from];
                from++;
            }
        }
        return at;
    }

    /// Has the top bit set of a little-endian word's first quote, backslash or control character, and none before it.
    public static long needEscapes(long word) {
        // Flipping one bit puts the quote just above the control characters, and moves the space out of their way.
        long low = (word ^ 0x0202020202020202L) - 0x2121212121212121L;
        long backslash = (word ^ 0x5C5C5C5C5C5C5C5CL) - 0x0101010101010101L;
        return (low | backslash) & ~word & 0x8080808080808080L;
    }

    /// Writes the escape of such a byte, which takes at most 6.
    public static int escape(byte unit, byte[] out, int at) {
        int letter = counterpart(unit, MEANINGS, LETTERS);
        out[at++] = '\\';
        out[at++] = (byte) (letter < 0 ? 'u' : letter);
        for (int shift = 12; letter < 0 && shift >= 0; shift -= 4) {
            int digit = unit >> shift & 0xF;
            out[at++] = (byte) (digit < 10 ? '0' + digit : 'a' - 10 + digit);
        }
        return at;
    }

    /// The byte that one word has where another has `unit`, or -1.
    private static int counterpart(int unit, long from, long to) {
        long found = Strings.zeroBytes(from ^ (unit & 0xFF) * Utf8.LOW_BITS);
        return found == 0 ? -1 : (int) (to >>> (Long.numberOfTrailingZeros(found) - 7)) & 0xFF;
    }

    /// The character that the escape at an index stands for, or a negative number if it is no escape. A surrogate
    /// takes in the escape after it if that completes the pair.
    public static int escaped(byte[] text, int escape) {
        if (text[escape + 1] != 'u') {
            return counterpart(text[escape + 1], LETTERS, MEANINGS);
        }
        int unit = unit(text, escape);
        int next = escape + UNICODE_ESCAPE;
        int low = unit >> 10 == 0xD800 >> 10 && text[next] == '\\' && text[next + 1] == 'u' ? unit(text, next) : -1;
        return low >> 10 == 0xDC00 >> 10 ? 0x10000 + ((unit & 0x3FF) << 10 | (low & 0x3FF)) : unit;
    }

    /// Whether what [#escaped] gave is half of a surrogate pair.
    public static boolean isHalf(int point) {
        return point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE;
    }

    private static int whole(int point) {
        return isHalf(point) ? Utf8.REPLACEMENT : point;
    }

    /// The index after the escape that [#escaped] read as `point`.
    public static int pastEscape(byte[] text, int escape, int point) {
        return escape + (text[escape + 1] != 'u' ? 2 : point > 0xFFFF ? 2 * UNICODE_ESCAPE : UNICODE_ESCAPE);
    }

    /// The number in a Unicode escape, or a negative one if it is not four hex digits.
    private static int unit(byte[] text, int escape) {
        int unit = 0;
        for (int at = escape + 2; at < escape + UNICODE_ESCAPE; at++) {
            unit = unit << 4 | Codes.hexDigit(text[at]);
        }
        return unit;
    }
}
