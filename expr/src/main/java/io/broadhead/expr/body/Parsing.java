package io.broadhead.expr.body;

/// Reads integers and Booleans from text. Nothing is trimmed.
public final class Parsing {
    /// What a method that reads a word gives for text that it does not take.
    public static final long REFUSED = Long.MIN_VALUE;

    /// No number of this many digits overflows a word.
    static final int WORD_DIGITS = 18;

    private static final long TRUE = 0x74727565L;
    private static final long FALSE = 0x66616c7365L;

    /// No text has so many digits that they could make up for an exponent this large.
    private static final long FARTHEST_EXPONENT = 1L << 40;

    private Parsing() {}

    /// The value of an optional sign and up to 18 decimal digits, or [#REFUSED].
    public static long shortInteger(byte[] text, int offset, int length) {
        if (length == 0) {
            return REFUSED;
        }
        long first = Bytes.roughWord(text, offset, length);
        long signed = signMask(first);
        long negative = minusMask(first);
        long digits = (first ^ Numerals.ZEROS) & ~(signed & 0xFF);
        // The first word gives what whole words at the end leave over.
        digits <<= -8 * length;
        long flaws = nonDigits(digits);
        long value = valueOf(digits);
        if (length > 8) {
            if (length > 16) {
                digits = Bytes.word(text, offset + length - 16) ^ Numerals.ZEROS;
                flaws |= length + signed > WORD_DIGITS ? -1 : nonDigits(digits);
                value = value * Numerals.TEN_TO_8 + valueOf(digits);
            }
            digits = Bytes.word(text, offset + length - 8) ^ Numerals.ZEROS;
            flaws |= nonDigits(digits);
            value = value * Numerals.TEN_TO_8 + valueOf(digits);
        }
        return flaws == 0 && length + signed > 0 ? (value ^ negative) - negative : REFUSED;
    }

    /// All ones if a word of text starts with a sign. Signs are as often there as not, so they take no branch.
    static long signMask(long word) {
        // Only '+' and '-' give 0 or 2 here.
        return (((word - '+') & 0xFD) - 1) >> 63;
    }

    /// All ones if it starts with a minus.
    static long minusMask(long word) {
        return signMask(word) & (word << 61 >> 63);
    }

    /// Bits in the first byte of a word that is above 9, and in none before it.
    static long nonDigits(long digits) {
        return (digits | (digits + 0x0606060606060606L)) & 0xF0F0F0F0F0F0F0F0L;
    }

    /// The number whose eight digits are the bytes of a word, the first lowest.
    static long valueOf(long digits) {
        long twos = ((digits * ((10 << 8) + 1)) >>> 8) & 0x00FF00FF00FF00FFL;
        long fours = ((twos * ((100 << 16) + 1)) >>> 16) & 0x0000FFFF0000FFFFL;
        return (fours * ((10_000L << 32) + 1)) >>> 32;
    }

    /// The value of decimal text that passes [#isInteger].
    public static long integer(byte[] text, int offset, int length) {
        return integer(shortInteger(text, offset, length), text, offset, length, 10);
    }

    /// The value of text that passes [#isInteger]. `known` is what [#shortInteger] gave, or [#REFUSED].
    public static long integer(long known, byte[] text, int offset, int length, int radix) {
        if (known != REFUSED) {
            return known;
        }
        long magnitude = 0;
        for (int i = signLength(text, offset, length); i < length; i++) {
            magnitude = magnitude * radix + digit(text[offset + i]);
        }
        return length > 0 && text[offset] == '-' ? -magnitude : magnitude;
    }

    /// Whether the text is an optional sign and decimal digits, with a value from `min` to the unsigned `max`.
    public static boolean isInteger(byte[] text, int offset, int length, long min, long max) {
        return isInteger(shortInteger(text, offset, length), text, offset, length, 10, min, max);
    }

    /// The same in any radix, given what [#shortInteger] gave, or [#REFUSED].
    public static boolean isInteger(long known, byte[] text, int offset, int length, int radix, long min, long max) {
        if (known != REFUSED) {
            return known >= min && (known <= max || max < 0);
        }
        int start = signLength(text, offset, length);
        long magnitude = 0;
        for (int i = start; i < length; i++) {
            int digit = digit(text[offset + i]);
            if (digit >= radix
                    || Integers.multiplyOverflowsUnsigned(magnitude, radix)
                    || Integers.addOverflowsUnsigned(magnitude * radix, digit)) {
                return false;
            }
            magnitude = magnitude * radix + digit;
        }
        return start < length && !Integers.lessUnsigned(text[offset] == '-' ? -min : max, magnitude);
    }

    /// What a digit or a letter stands for, and more than any radix for another byte.
    private static int digit(int unit) {
        return isDigit(unit) ? unit - '0' : (unit | 0x20) >= 'a' ? (unit | 0x20) - 'a' + 10 : Integer.MAX_VALUE;
    }

    static boolean isDigit(int unit) {
        return unit >= '0' && unit <= '9';
    }

    /// The value of `e` or `E`, an optional sign and digits, which fill the text up to `end`, or [#REFUSED].
    static long exponent(byte[] text, int at, int end) {
        int start = at + 1 + signLength(text, at + 1, end - at - 1);
        long magnitude = 0;
        for (int i = start; i < end; i++) {
            if (!isDigit(text[i])) {
                return REFUSED;
            }
            magnitude = Math.min(magnitude * 10 + (text[i] - '0'), FARTHEST_EXPONENT);
        }
        if ((text[at] | 0x20) != 'e' || start == end) {
            return REFUSED;
        }
        return text[at + 1] == '-' ? -magnitude : magnitude;
    }

    public static boolean isTrue(byte[] text, int offset, int length) {
        return spells(text, offset, length, TRUE, 4) || (length == 1 && text[offset] == '1');
    }

    public static boolean isFalse(byte[] text, int offset, int length) {
        return spells(text, offset, length, FALSE, 5) || (length == 1 && text[offset] == '0');
    }

    static int signLength(byte[] text, int offset, int length) {
        return length > 0 && (text[offset] == '-' || text[offset] == '+') ? 1 : 0;
    }

    /// Whether the text is, in either case, the `letters` lower-case letters packed into `word`.
    static boolean spells(byte[] text, int offset, int length, long word, int letters) {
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
