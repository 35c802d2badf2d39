package io.broadhead.io.text;

import io.broadhead.io.bytes.LittleEndian;
import java.util.stream.LongStream;

/// Reads plainly written numbers eight digits at a time. A word must be readable before and after each.
public final class Digits {
    /// What text gives that is not so plain.
    static final long OTHER = -1;

    public static final int MOST_DIGITS = 18;
    public static final long[] POWERS =
            LongStream.iterate(1, power -> 10 * power).limit(MOST_DIGITS + 1).toArray();

    private static final int SCALE_BITS = 5;
    private static final int MOST_DECIMAL_BYTES = 18;
    private static final long ZEROS = 0x3030303030303030L;
    private static final long EIGHT_DIGITS = 100_000_000;

    private Digits() {}

    /// 1 if the text starts with a minus sign, and else 0.
    static int minus(byte[] text, int start) {
        return text[start] == '-' ? 1 : 0;
    }

    /// Where the digits from `start` on end.
    public static int end(byte[] text, int start) {
        int at = start;
        int digits;
        do {
            digits = leading(LittleEndian.getLong(text, at));
            at += digits;
        } while (digits == Long.BYTES);
        return at;
    }

    /// One to 18 digits with no leading zero.
    static long whole(byte[] text, int start, int length) {
        return length < 1 || length > MOST_DIGITS || (text[start] == '0' && length > 1)
                ? OTHER
                : ending(text, start + length, length);
    }

    /// A [#whole], perhaps with a mark and more digits, as 17 digits at most. See [#unscaled] and [#scale].
    static long decimal(byte[] text, int start, int length, byte mark) {
        int digits = leading(LittleEndian.getLong(text, start));
        if (digits == Long.BYTES) {
            digits += leading(LittleEndian.getLong(text, start + Long.BYTES));
        }
        digits = Math.min(digits, length);
        long whole = whole(text, start, digits);
        if (digits == length || whole == OTHER) {
            return whole == OTHER ? OTHER : whole << SCALE_BITS;
        }
        int scale = length - digits - 1;
        if (text[start + digits] != mark || scale == 0 || length > MOST_DECIMAL_BYTES) {
            return OTHER;
        }
        long fraction = ending(text, start + length, scale);
        return fraction == OTHER ? OTHER : (whole * POWERS[scale] + fraction) << SCALE_BITS | scale;
    }

    static long unscaled(long decimal) {
        return decimal >>> SCALE_BITS;
    }

    static int scale(long decimal) {
        return (int) decimal & ((1 << SCALE_BITS) - 1);
    }

    /// The one to 18 digits before an index.
    private static long ending(byte[] text, int end, int length) {
        return length <= Long.BYTES
                ? last(LittleEndian.getLong(text, end - Long.BYTES), length)
                : longEnding(text, end, length);
    }

    private static long longEnding(byte[] text, int end, int length) {
        long low = last(LittleEndian.getLong(text, end - Long.BYTES), Long.BYTES);
        long middle = last(LittleEndian.getLong(text, end - 2 * Long.BYTES), Math.min(length - Long.BYTES, Long.BYTES));
        long high = length > 2 * Long.BYTES
                ? last(LittleEndian.getLong(text, end - 3 * Long.BYTES), length - 2 * Long.BYTES)
                : 0;
        return (low | middle | high) < 0 ? OTHER : (high * EIGHT_DIGITS + middle) * EIGHT_DIGITS + low;
    }

    /// The value of a word's last one to eight bytes. Neighbours are joined into pairs, fours and the whole.
    private static long last(long word, int count) {
        long digits = (word ^ ZEROS) & (-1L << (-Byte.SIZE * count));
        if (others(digits) != 0) {
            return OTHER;
        }
        long pairs = (digits * (10 << 8 | 1)) >>> 8 & 0x00FF00FF00FF00FFL;
        long fours = (pairs * (100 << 16 | 1)) >>> 16 & 0x0000FFFF0000FFFFL;
        return (fours * (10_000L << 32 | 1)) >>> 32;
    }

    /// How many digits a word starts with.
    private static int leading(long word) {
        return Long.numberOfTrailingZeros(others(word ^ ZEROS)) >>> 3;
    }

    /// Has the top bit of the first byte above 9 set, and none before it.
    private static long others(long digits) {
        return ((digits + 0x7676767676767676L) | digits) & 0x8080808080808080L;
    }
}
