package io.broadhead.expr.body;

/// Finds the digits in decimal notation. They lie from `start` up to `last`, with or without a point at `point`, and
/// any exponent follows them.
final class Notation {
    private Notation() {}

    /// The index of the first byte from `from` on that is no digit, or else `end`.
    static int afterDigits(byte[] text, int from, int end) {
        for (int at = from; at < end; at += 8) {
            long others = Parsing.nonDigits(Bytes.roughWord(text, at, end - at) ^ Numerals.ZEROS);
            if (others != 0) {
                return Math.min(end, at + (Long.numberOfTrailingZeros(others) >> 3));
            }
        }
        return end;
    }

    /// A number followed by the digits between two indices, wrapped to 64 bits.
    static long appended(long number, byte[] text, int from, int to) {
        for (int at = from; at < to; at += 8) {
            int count = Math.min(8, to - at);
            long digits = (Bytes.roughWord(text, at, count) ^ Numerals.ZEROS) << (-8 * count);
            number = number * ExactTens.WORDS[count] + Parsing.valueOf(digits);
        }
        return number;
    }

    static int last(byte[] text, int point, int end) {
        return point < end && text[point] == '.' ? afterDigits(text, point + 1, end) : point;
    }

    static int count(int start, int point, int last) {
        return last - start - (last > point ? 1 : 0);
    }

    /// The exponent, which is 0 if there is none, or [Parsing#REFUSED].
    static long exponent(byte[] text, int last, int end) {
        return last < end ? Parsing.exponent(text, last, end) : 0;
    }

    /// The digit with an index, counting from the first. There are zeros before and after those that are written.
    static int digit(byte[] text, int start, int point, int last, long index) {
        long at = start + index + (start + index < point ? 0 : 1);
        return index >= 0 && at < last ? text[(int) at] - '0' : 0;
    }

    /// The unsigned value of at most 19 digits, from the index `from` up to `to`.
    static long value(byte[] text, int start, int point, int last, long from, long to) {
        long value = 0;
        for (long index = from; index < to; index++) {
            value = value * 10 + digit(text, start, point, last, index);
        }
        return value;
    }

    /// The index of the first digit from `from` on that is not zero, or else the count of the digits.
    static int nonZero(byte[] text, int start, int point, int last, long from) {
        int count = count(start, point, last);
        int index = (int) Math.min(Math.max(from, 0L), count);
        while (index < count && digit(text, start, point, last, index) == 0) {
            index++;
        }
        return index;
    }
}
