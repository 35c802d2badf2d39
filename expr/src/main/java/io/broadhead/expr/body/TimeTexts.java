package io.broadhead.expr.body;

/// [Writers][Texts] of the parts of dates and times.
public final class TimeTexts {
    /// The bytes of the longest number, with its sign.
    public static final int LONGEST_NUMBER = 20;

    /// The bytes of the longest fraction, offset or zone's name.
    public static final int LONGEST_SUFFIX = 10;

    private static final int FRACTION_DIGITS = 9;

    private TimeTexts() {}

    /// The two digits of a number below 100, as a little-endian word.
    private static long pair(long value) {
        int tens = ((int) value * 103) >> 10;
        return 0x3030L + tens + (((int) value - 10 * tens) << 8);
    }

    /// A number below 100, after the byte `before` unless that is 0.
    public static int twoDigits(long before, long value, byte[] out, int at) {
        return before == 0
                ? Texts.letters(pair(value), 2, out, at)
                : Texts.letters(before | (pair(value) << 8), 3, out, at);
    }

    /// At least four digits.
    public static int year(long year, byte[] out, int at) {
        if (year < 0 || year > 9999) {
            return number(year, 4, '0', out, at);
        }
        int century = ((int) year * 5243) >> 19;
        return Texts.letters(pair(century) | (pair((int) year - 100 * century) << 16), 4, out, at);
    }

    /// A sign if it is negative, and then digits that are padded to a width.
    public static int number(long value, int width, int padding, byte[] out, int at) {
        int start = at;
        if (value < 0) {
            out[start++] = '-';
        }
        int digits = 1;
        for (long left = value / 10; left != 0; left /= 10) {
            digits++;
        }
        for (int i = digits; i < width; i++) {
            out[start++] = (byte) padding;
        }
        long left = value;
        for (int i = digits - 1; i >= 0; i--) {
            out[start + i] = (byte) ('0' + Math.abs(left % 10));
            left /= 10;
        }
        return start + digits;
    }

    /// The first digits of a second's fraction. 0 digits stand for the fewest of 0, 3, 6 and 9 that lose nothing.
    public static int fraction(long nanos, boolean point, int digits, byte[] out, int at) {
        if (digits == 0 && nanos == 0) {
            return at;
        }
        int start = at;
        if (point) {
            out[start++] = '.';
        }
        int eight = (int) nanos / 10;
        int high = eight / 10_000;
        int low = eight - 10_000 * high;
        Bytes.setWord(
                out,
                start,
                pair(high / 100) | (pair(high % 100) << 16) | (pair(low / 100) << 32) | (pair(low % 100) << 48));
        out[start + Long.BYTES] = (byte) ('0' + (int) nanos - 10 * eight);
        return start + (digits != 0 ? digits : nanos % 1_000_000 == 0 ? 3 : nanos % 1000 == 0 ? 6 : FRACTION_DIGITS);
    }

    /// At most `most` letters of the name with a number from 1. Each name takes `width` bytes, and ends with zeros.
    public static int name(byte[] names, int width, long number, int most, byte[] out, int at) {
        int from = ((int) number - 1) * width;
        int count = 0;
        while (count < most && names[from + count] != 0) {
            out[at + count] = names[from + count];
            count++;
        }
        return at + count;
    }

    /// A sign, and at least `parts` of hours, minutes and seconds, with the byte `separator` between them unless that
    /// is 0.
    public static int utcOffset(long seconds, long separator, int parts, byte[] out, int at) {
        long size = Math.abs(seconds);
        int end = twoDigits(seconds < 0 ? '-' : '+', size / 3600, out, at);
        if (parts > 1 || size % 3600 != 0) {
            end = twoDigits(separator, size / 60 % 60, out, end);
        }
        return parts > 2 || size % 60 != 0 ? twoDigits(separator, size % 60, out, end) : end;
    }

    /// The letters in a little-endian word or, if there are none, the offset.
    public static int zoneName(long word, long seconds, byte[] out, int at) {
        return word == 0
                ? utcOffset(seconds, 0, 1, out, at)
                : Texts.letters(word, Long.BYTES - Long.numberOfLeadingZeros(word) / Byte.SIZE, out, at);
    }
}
