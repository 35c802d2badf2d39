package io.broadhead.io.text;

import io.broadhead.engine.column.Vec;
import io.broadhead.io.bytes.LittleEndian;
import java.util.stream.LongStream;

/// Reads plainly written numbers eight digits at a time. A word must be readable before each, and two after it.
///
/// Neighbouring values differ in length and sign at random, so numbers of up to eight digits take no branch on either.
public final class Digits {
    /// What text gives that is not so plain.
    static final long OTHER = -1;

    public static final int MOST_DIGITS = 18;
    public static final long[] POWERS =
            LongStream.iterate(1, power -> 10 * power).limit(MOST_DIGITS + 1).toArray();

    static final long ZEROS = 0x3030303030303030L;

    private static final int SCALE_BITS = 5;
    private static final int MOST_DECIMAL_BYTES = 18;
    static final long EIGHT_DIGITS = 100_000_000;

    /// The least number with no leading zero, by how many digits fewer than eight it has.
    private static final long[] LEAST = {10_000_000, 1_000_000, 100_000, 10_000, 1000, 100, 10, 0};

    /// Masks of a word's last bytes, by their count.
    private static final long[] LAST_BYTES = LongStream.range(0, 16)
            .map(count -> count < Long.BYTES ? ~(-1L >>> (Byte.SIZE * count)) : -1)
            .toArray();

    private Digits() {}

    /// 1 if the text starts with a minus sign, and else 0.
    static int minus(byte[] text, int start) {
        return (((text[start] ^ '-') & 0xFF) - 1) >>> 31;
    }

    /// Where the digits from `start` on end.
    public static int end(byte[] text, int start) {
        int at = start;
        int digits;
        do {
            digits = leading(values(text, at));
            at += digits;
        } while (digits == Long.BYTES);
        return at;
    }

    /// One to 18 digits with no leading zero.
    static long whole(byte[] text, int start, int length) {
        if (length > Long.BYTES) {
            return length > MOST_DIGITS || text[start] == '0' ? OTHER : longEnding(text, start + length, length);
        }
        long head = values(text, start);
        return length < 1 || hasLeadingZero(head, length) ? OTHER : number(head << (-Byte.SIZE * length));
    }

    /// Replaces spans from `from` on by their values while each is a [#whole] of up to eight digits, as most integers
    /// are, and gives the first row that is not.
    static int readShortWholes(byte[] text, long[] words, int from, int count) {
        for (int row = from; row < count; row++) {
            int spare = Long.BYTES - Vec.length(words[row]);
            long digits = values(text, Vec.offset(words[row])) << (Byte.SIZE * spare);
            long value = joined(digits);
            if (spare != (spare & 7) || others(digits) != 0 || value < LEAST[spare & 7]) {
                return row;
            }
            words[row] = value;
        }
        return count;
    }

    /// As [#decimal], for up to eight digits. Its last eight bytes are closed up over the mark, which makes room for a
    /// ninth. Of the usual bytes, only a mark has its fifth bit set.
    static long shortDecimal(byte[] text, int start, int length, byte mark) {
        if (length < 1 || length > Long.BYTES + 1) {
            return OTHER;
        }
        long head = values(text, start);
        long tail = values(text, start + length - Long.BYTES) & LAST_BYTES[length & 15];
        int scale = Long.numberOfLeadingZeros(tail & 0x1010101010101010L) >>> 3;
        long after = LAST_BYTES[scale & 15];
        long before = ~LAST_BYTES[(scale + 1) & 15];
        long closed = (tail & after) | (tail & before) << Byte.SIZE | (head & 0xFF & (Long.BYTES - length) >> 31);
        if ((others(closed) | ((tail ^ (mark ^ '0') * 0x0101010101010101L) & ~(before | after))) != 0
                || scale == 0
                || scale == length - 1
                || ((head & 0x10FF) == 0 && length > 1)) {
            return OTHER;
        }
        return joined(closed) << SCALE_BITS | (scale & 7);
    }

    /// Replaces spans from `from` on by their [short decimals][#shortDecimal], with any minus as the top bit, and gives
    /// the first row that is none.
    static int readShortDecimals(byte[] text, long[] words, int from, int count, byte mark) {
        for (int row = from; row < count; row++) {
            int start = Vec.offset(words[row]);
            int minus = minus(text, start);
            long decimal = shortDecimal(text, start + minus, Vec.length(words[row]) - minus, mark);
            if (decimal == OTHER) {
                return row;
            }
            words[row] = decimal | (long) minus << 63;
        }
        return count;
    }

    /// A [#whole], perhaps with a mark and more digits, as 17 digits at most. See [#unscaled] and [#scale].
    static long decimal(byte[] text, int start, int length, byte mark) {
        int digits = leading(values(text, start));
        if (digits == Long.BYTES) {
            digits += leading(values(text, start + Long.BYTES));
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

    /// Whether it is a [#whole] that a double holds, a point, and too few more digits to be out of a double's range.
    static boolean isFraction(byte[] text, int start, int length) {
        int whole = end(text, start) - start;
        return whole >= 1
                && whole <= Numeral.DIGITS_IN_A_DOUBLE
                && length > whole + 1
                && length <= Long.SIZE
                && text[start + whole] == '.'
                && !hasLeadingZero(values(text, start), whole)
                && end(text, start + whole + 1) == start + length;
    }

    static long unscaled(long decimal) {
        return decimal >>> SCALE_BITS;
    }

    static int scale(long decimal) {
        return (int) decimal & ((1 << SCALE_BITS) - 1);
    }

    /// Eight bytes, in which each digit has become its value.
    public static long values(byte[] text, int at) {
        return LittleEndian.getLong(text, at) ^ ZEROS;
    }

    /// Whether the first of several digits is 0.
    public static boolean hasLeadingZero(long values, int count) {
        return ((((int) values & 0xFF) - 1) & (1 - count)) < 0;
    }

    /// The one to 18 digits before an index.
    private static long ending(byte[] text, int end, int length) {
        return length <= Long.BYTES ? last(text, end, length) : longEnding(text, end, length);
    }

    private static long longEnding(byte[] text, int end, int length) {
        long low = last(text, end, Long.BYTES);
        long middle = last(text, end - Long.BYTES, Math.min(length - Long.BYTES, Long.BYTES));
        long high = length > 2 * Long.BYTES ? last(text, end - 2 * Long.BYTES, length - 2 * Long.BYTES) : 0;
        return (low | middle | high) < 0 ? OTHER : (high * EIGHT_DIGITS + middle) * EIGHT_DIGITS + low;
    }

    /// The one to eight digits before an index.
    private static long last(byte[] text, int end, int count) {
        return number(values(text, end - Long.BYTES) & (-1L << (-Byte.SIZE * count)));
    }

    /// What eight values spell, or [#OTHER].
    public static long number(long values) {
        return others(values) == 0 ? joined(values) : OTHER;
    }

    /// What the values of eight digits spell. Neighbours are joined into pairs, fours and the whole.
    private static long joined(long values) {
        long fours = (pairs(values) * (100 << 16 | 1)) >>> 16 & 0x0000FFFF0000FFFFL;
        return (fours * (10_000L << 32 | 1)) >>> 32;
    }

    /// What each two of eight values spell, in 16 bits.
    static long pairs(long values) {
        return (values * (10 << 8 | 1)) >>> 8 & 0x00FF00FF00FF00FFL;
    }

    /// How many values of digits a word starts with.
    public static int leading(long values) {
        return Long.numberOfTrailingZeros(others(values)) >>> 3;
    }

    /// Has a bit set in the first byte above 9, and none before it.
    static long others(long values) {
        return ((values + 0x0606060606060606L) | values) & 0xF0F0F0F0F0F0F0F0L;
    }
}
