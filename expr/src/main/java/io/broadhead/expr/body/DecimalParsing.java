package io.broadhead.expr.body;

/// Reads decimals: an optional sign, digits with an optional point, and an optional exponent. A
/// digit past the scale that is not zero is refused, unless `truncate` is set.
public final class DecimalParsing {
    private DecimalParsing() {}

    /// The unscaled value for a precision of at most 18, or [Parsing#REFUSED].
    public static long unscaled(byte[] text, int offset, int length, int precision, int scale, boolean truncate) {
        long plain = plain(text, offset, length, precision, scale);
        return plain != Parsing.REFUSED ? plain : word(text, offset, length, precision, scale, truncate, false);
    }

    /// The unscaled value of text that has no exponent and plainly fits 18 digits and the type, or [Parsing#REFUSED].
    public static long plain(byte[] text, int offset, int length, int precision, int scale) {
        int start = offset + Parsing.signLength(text, offset, length);
        int end = offset + length;
        int point = Notation.afterDigits(text, start, end);
        int fraction = Math.max(end - point - 1, 0);
        if (point - start + fraction == 0
                || fraction > scale
                || point - start > Math.min(precision, Parsing.WORD_DIGITS) - scale
                || (point < end && (text[point] != '.' || Notation.afterDigits(text, point + 1, end) < end))) {
            return Parsing.REFUSED;
        }
        long value = Notation.appended(Notation.appended(0, text, start, point), text, point + 1, end)
                * ExactTens.WORDS[scale - fraction];
        return text[offset] == '-' ? -value : value;
    }

    /// As the other `word`, with no more work where [#plain] has given the value.
    public static long word(
            long plain, byte[] text, int offset, int length, int precision, int scale, boolean truncate, boolean high) {
        return plain == Parsing.REFUSED
                ? word(text, offset, length, precision, scale, truncate, high)
                : high ? plain >> 63 : plain;
    }

    /// The low or the high word of a value of up to 38 digits, or [Parsing#REFUSED], which no high word is.
    public static long word(
            byte[] text, int offset, int length, int precision, int scale, boolean truncate, boolean high) {
        int start = offset + Parsing.signLength(text, offset, length);
        int end = offset + length;
        int point = Notation.afterDigits(text, start, end);
        int last = Notation.last(text, point, end);
        long kept = kept(text, start, point, last, end, precision, scale, truncate);
        if (kept == Parsing.REFUSED) {
            return Parsing.REFUSED;
        }
        long lowWord = 0;
        long highWord = 0;
        for (long from = Math.max(kept - precision, 0L); from < kept; from += Parsing.WORD_DIGITS) {
            long to = Math.min(from + Parsing.WORD_DIGITS, kept);
            long factor = Powers.power(10, to - from);
            long digits = Notation.value(text, start, point, last, from, to);
            highWord = Wide.add(lowWord * factor, Wide.multiply(lowWord, highWord, factor, 0), digits, 0);
            lowWord = lowWord * factor + digits;
        }
        if (text[offset] == '-') {
            return high ? Wide.subtract(0, 0, lowWord, highWord) : -lowWord;
        }
        return high ? highWord : lowWord;
    }

    /// Writes the unscaled value as an [Int256], or no number for text that is refused.
    public static int write(
            byte[] text, int offset, int length, int precision, int scale, boolean truncate, byte[] out, int at) {
        int start = offset + Parsing.signLength(text, offset, length);
        int point = Notation.afterDigits(text, start, offset + length);
        int last = Notation.last(text, point, offset + length);
        long kept = kept(text, start, point, last, offset + length, precision, scale, truncate);
        if (kept == Parsing.REFUSED) {
            return at;
        }
        int end = Int256.of(0, 0, out, at);
        for (long from = Math.max(kept - precision, 0L); from < kept; from += Parsing.WORD_DIGITS) {
            long to = Math.min(from + Parsing.WORD_DIGITS, kept);
            Int256.multiplyAdd(
                    Powers.power(10, to - from), Notation.value(text, start, point, last, from, to), out, at);
        }
        Int256.negateIf(text[offset] == '-', out, at, out, at);
        return end;
    }

    /// The [index][Notation#digit] at which the digits of the unscaled value end, or [Parsing#REFUSED].
    private static long kept(
            byte[] text, int start, int point, int last, int end, int precision, int scale, boolean truncate) {
        int count = Notation.count(start, point, last);
        long exponent = Notation.exponent(text, last, end);
        if (count == 0 || exponent == Parsing.REFUSED) {
            return Parsing.REFUSED;
        }
        long kept = point - start + exponent + scale;
        boolean tooLarge = Notation.nonZero(text, start, point, last, 0) < Math.min(kept - precision, count);
        return tooLarge || (!truncate && Notation.nonZero(text, start, point, last, kept) < count)
                ? Parsing.REFUSED
                : kept;
    }
}
