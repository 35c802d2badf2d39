package io.broadhead.expr.body;

/// [Writers][Texts] of integers and decimals, which make eight digits at a time.
public final class Numerals {
    /// The room for any integer.
    public static final int INTEGER_BYTES = 20;

    /// The room for any decimal of up to 38 digits.
    public static final int DECIMAL_BYTES = 41;

    private static final int LONGEST_DECIMAL = 80;

    /// The room for any longer decimal, and for the work behind it.
    public static final int LONG_DECIMAL_ROOM = 2 * LONGEST_DECIMAL + Int256.BYTES;

    /// Eight times `'0'`.
    static final long ZEROS = 0x3030303030303030L;

    static final long TEN_TO_8 = 100_000_000L;
    static final long TEN_TO_16 = TEN_TO_8 * TEN_TO_8;

    private Numerals() {}

    public static int integer(long value, byte[] out, int at) {
        out[at] = '-';
        long sign = value >> 63;
        return unsigned((value ^ sign) - sign, out, at - (int) sign);
    }

    public static int unsigned(long value, byte[] out, int at) {
        // Taking out the twos first keeps the division signed.
        long upper = (value >>> 8) / (TEN_TO_8 >> 8);
        if (upper == 0) {
            return leading(value, out, at);
        }
        int end = upper < TEN_TO_8
                ? leading(upper, out, at)
                : eight(upper % TEN_TO_8, out, leading(upper / TEN_TO_8, out, at));
        return eight(value - upper * TEN_TO_8, out, end);
    }

    /// Plain digits, of which `scale` follow the point.
    public static int decimal(long low, long high, int scale, byte[] out, int at) {
        out[at] = '-';
        int start = at + (int) (high >>> 63);
        long magnitudeLow = high < 0 ? -low : low;
        long magnitudeHigh = Wide.magnitude(low, high);
        int end = magnitudeHigh == 0
                ? unsigned(magnitudeLow, out, start)
                : twoWords(magnitudeLow, magnitudeHigh, out, start);
        return pointed(start, scale, out, end);
    }

    /// The same for an [Int256], and nothing for no number. The lower digits are made last first, at the room's end.
    public static int decimal(byte[] a, int offset, int length, int scale, byte[] out, int at) {
        if (length != Int256.BYTES) {
            return at;
        }
        int end = at + LONG_DECIMAL_ROOM;
        int rest = end - Int256.BYTES - LONGEST_DECIMAL;
        int lower = end;
        Int256.negateIf(Int256.isNegative(a, offset), a, offset, out, rest);
        while (Int256.bitLength(out, rest) > 64) {
            lower -= 8;
            long digits = takeEight(out, rest);
            eight(digits, out, lower);
        }
        out[at] = '-';
        int start = Int256.isNegative(a, offset) ? at + 1 : at;
        int upper = unsigned(Int256.word(out, rest, 0), out, start);
        return pointed(start, scale, out, Bytes.copy(out, lower, end - lower, out, upper));
    }

    /// Divides the [Int256] at `at` by 10^8, half a word at a time, and gives the remainder.
    private static long takeEight(byte[] out, int at) {
        long rest = 0;
        for (int i = Int256.WORDS - 1; i >= 0; i--) {
            long word = Int256.word(out, at, i);
            long upper = rest << 32 | word >>> 32;
            long lower = (upper % TEN_TO_8) << 32 | (word & 0xFFFF_FFFFL);
            Int256.setWord(out, at, i, (upper / TEN_TO_8) << 32 | (lower / TEN_TO_8));
            rest = lower % TEN_TO_8;
        }
        return rest;
    }

    private static int twoWords(long low, long high, byte[] out, int at) {
        long upperLow = Wide.divide(low, high, TEN_TO_16, 0, false);
        long upperHigh = Wide.divide(low, high, TEN_TO_16, 0, true);
        long top = Wide.divide(upperLow, upperHigh, TEN_TO_16, 0, false);
        int end = top == 0
                ? unsigned(upperLow, out, at)
                : sixteen(upperLow - top * TEN_TO_16, out, unsigned(top, out, at));
        return sixteen(low - upperLow * TEN_TO_16, out, end);
    }

    /// Puts a point before the last `scale` of the digits from `start` to `at`, with zeros if there are too few.
    private static int pointed(int start, int scale, byte[] out, int at) {
        int count = at - start;
        if (scale == 0) {
            return at;
        }
        if (count > scale && scale <= 16) {
            long first = Bytes.word(out, at - scale);
            long second = Bytes.word(out, at - scale + 8);
            Bytes.setWord(out, at - scale + 1, first);
            Bytes.setWord(out, at - scale + 9, second);
            out[at - scale] = '.';
            return at + 1;
        }
        int end = start + Math.max(count, scale + 1) + 1;
        for (int i = 0; i < end - start; i++) {
            int digit = i < scale ? i : i - 1;
            out[end - 1 - i] = (byte) (i == scale ? '.' : digit < count ? out[at - 1 - digit] : '0');
        }
        return end;
    }

    private static int leading(long value, byte[] out, int at) {
        long digits = digitsOf(value);
        int zeros = Long.numberOfTrailingZeros(digits | (1L << 56)) >> 3;
        Bytes.setWord(out, at, (digits >>> (8 * zeros)) + ZEROS);
        return at + 8 - zeros;
    }

    private static int eight(long value, byte[] out, int at) {
        Bytes.setWord(out, at, digitsOf(value) + ZEROS);
        return at + 8;
    }

    private static int sixteen(long value, byte[] out, int at) {
        return eight(value % TEN_TO_8, out, eight(value / TEN_TO_8, out, at));
    }

    /// The digits of a number below 10^8, one to a byte and the first lowest. Each step halves all the groups at once,
    /// dividing by a multiplication and a shift.
    public static long digitsOf(long value) {
        long upper = (value * 109_951_163L) >>> 40;
        long fours = upper | ((value - upper * 10_000) << 32);
        long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
        long twos = hundreds | ((fours - hundreds * 100) << 16);
        long tens = ((twos * 103) >>> 10) & 0x000F000F000F000FL;
        return tens | ((twos - tens * 10) << 8);
    }
}
