package io.broadhead.expr.body;

/// Reads decimals of up to 38 digits: an optional sign, digits with an optional point, and an optional exponent. A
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
        int point = end;
        long value = 0;
        for (int i = start; i < end; i++) {
            if (Parsing.isDigit(text[i])) {
                value = value * 10 + (text[i] - '0');
            } else if (text[i] == '.' && point == end) {
                point = i;
            } else {
                return Parsing.REFUSED;
            }
        }
        int fraction = Math.max(end - point - 1, 0);
        if (point - start + fraction == 0
                || fraction > scale
                || point - start > Math.min(precision, Parsing.WORD_DIGITS) - scale) {
            return Parsing.REFUSED;
        }
        for (int i = fraction; i < scale; i++) {
            value *= 10;
        }
        return text[offset] == '-' ? -value : value;
    }

    /// As the other `word`, with no more work where [#plain] has given the value.
    public static long word(
            long plain, byte[] text, int offset, int length, int precision, int scale, boolean truncate, boolean high) {
        return plain == Parsing.REFUSED
                ? word(text, offset, length, precision, scale, truncate, high)
                : high ? plain >> 63 : plain;
    }

    /// The low or the high word of the unscaled value, or [Parsing#REFUSED], which no high word is.
    public static long word(
            byte[] text, int offset, int length, int precision, int scale, boolean truncate, boolean high) {
        int start = offset + Parsing.signLength(text, offset, length);
        int end = offset + length;
        int point = afterDigits(text, start, end);
        int last = point < end && text[point] == '.' ? afterDigits(text, point + 1, end) : point;
        int count = last - start - (last > point ? 1 : 0);
        long exponent = last < end ? Parsing.exponent(text, last, end) : 0;
        if (count == 0 || exponent == Parsing.REFUSED) {
            return Parsing.REFUSED;
        }
        long kept = point - start + exponent + scale;
        long lowWord = 0;
        long highWord = 0;
        int significant = 0;
        for (int i = 0; i < count || (i < kept && significant > 0); i++) {
            int digit = i < count ? text[start + i + (start + i < point ? 0 : 1)] - '0' : 0;
            if (i < kept) {
                significant += significant > 0 || digit != 0 ? 1 : 0;
                highWord = Wide.add(lowWord * 10, Wide.multiply(lowWord, highWord, 10, 0), digit, 0);
                lowWord = lowWord * 10 + digit;
            }
            if (significant > precision || (i >= kept && digit != 0 && !truncate)) {
                return Parsing.REFUSED;
            }
        }
        if (text[offset] == '-') {
            return high ? Wide.subtract(0, 0, lowWord, highWord) : -lowWord;
        }
        return high ? highWord : lowWord;
    }

    private static int afterDigits(byte[] text, int from, int end) {
        int at = from;
        while (at < end && Parsing.isDigit(text[at])) {
            at++;
        }
        return at;
    }
}
