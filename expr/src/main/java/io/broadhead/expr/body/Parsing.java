package io.broadhead.expr.body;

/// Reads integers and Booleans from text. Nothing is trimmed.
public final class Parsing {
    private static final long TRUE = 0x74727565L;
    private static final long FALSE = 0x66616c7365L;
    private static final long TENTH_OF_UNSIGNED_MAX = 1844674407370955161L;

    private Parsing() {}

    /// The value of text that passes [#isInteger].
    public static long integer(byte[] text, int offset, int length) {
        long magnitude = 0;
        for (int i = signLength(text, offset, length); i < length; i++) {
            magnitude = magnitude * 10 + (text[offset + i] - '0');
        }
        return length > 0 && text[offset] == '-' ? -magnitude : magnitude;
    }

    /// Whether the text is an optional sign and decimal digits, with a value from `min` to the unsigned `max`.
    public static boolean isInteger(byte[] text, int offset, int length, long min, long max) {
        int start = signLength(text, offset, length);
        long magnitude = 0;
        for (int i = start; i < length; i++) {
            int digit = text[offset + i] - '0';
            if (digit < 0 || digit > 9 || Integers.lessUnsigned(TENTH_OF_UNSIGNED_MAX, magnitude)) {
                return false;
            }
            magnitude = magnitude * 10 + digit;
            if (Integers.lessUnsigned(magnitude, digit)) {
                return false;
            }
        }
        return start < length && !Integers.lessUnsigned(text[offset] == '-' ? -min : max, magnitude);
    }

    public static boolean isTrue(byte[] text, int offset, int length) {
        return spells(text, offset, length, TRUE, 4) || (length == 1 && text[offset] == '1');
    }

    public static boolean isFalse(byte[] text, int offset, int length) {
        return spells(text, offset, length, FALSE, 5) || (length == 1 && text[offset] == '0');
    }

    private static int signLength(byte[] text, int offset, int length) {
        return length > 0 && (text[offset] == '-' || text[offset] == '+') ? 1 : 0;
    }

    /// Whether the text is, in either case, the `letters` lower-case letters packed into `word`.
    private static boolean spells(byte[] text, int offset, int length, long word, int letters) {
        if (length != letters) {
            return false;
        }
        long packed = 0;
        for (int i = 0; i < length; i++) {
            packed = (packed << 8) | ((text[offset + i] | 0x20) & 0xFF);
        }
        return packed == word;
    }
}
