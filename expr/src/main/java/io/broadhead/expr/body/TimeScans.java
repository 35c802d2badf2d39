package io.broadhead.expr.body;

/// Reads the parts of dates and times from text, one after another.
///
/// Each step takes the state that the last one gave, which starts at 0. A state holds what was read above 16 bits of
/// position, and a step that fails leaves a position from which no later step succeeds.
public final class TimeScans {
    private static final int POSITION_BITS = 16;
    private static final int FAILED = (1 << POSITION_BITS) - 1;
    private static final int MOST_YEAR_DIGITS = 9;
    private static final int FRACTION_DIGITS = 9;
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    /// `0000`, `0000-00-` and `00:00:00` as little-endian words, and the bytes of the last two that are digits.
    private static final long FOUR_DIGITS = 0x3030_3030L;

    private static final long YEAR_AND_MONTH = 0x2D30_302D_3030_3030L;
    private static final long CLOCK = 0x3030_3A30_303A_3030L;
    private static final long YEAR_AND_MONTH_DIGITS = 0x00FF_FF00_FFFF_FFFFL;
    private static final long CLOCK_DIGITS = 0xFFFF_00FF_FF00_FFFFL;

    private TimeScans() {}

    public static long value(long state) {
        return state >> POSITION_BITS;
    }

    public static boolean atEnd(int length, long state) {
        return position(state) == length && length < FAILED;
    }

    private static int position(long state) {
        return (int) (state & FAILED);
    }

    private static long state(long value, int position) {
        return (value << POSITION_BITS) + position;
    }

    /// The byte at a position, or -1 past the end.
    private static int peek(byte[] text, int offset, int length, int at) {
        return at < length ? text[offset + at] & 0xFF : -1;
    }

    private static boolean isDigit(int letter) {
        return (char) (letter - '0') <= 9;
    }

    public static long literal(byte[] text, int offset, int length, long state, int letter) {
        return peek(text, offset, length, position(state)) == letter ? position(state) + 1 : FAILED;
    }

    /// Any amount of white space.
    public static long spaces(byte[] text, int offset, int length, long state) {
        int at = position(state);
        if (at + 1 < length && text[offset + at] == ' ' && text[offset + at + 1] > ' ') {
            return at + 1L;
        }
        while (at < length && (text[offset + at] == ' ' || (text[offset + at] >= '\t' && text[offset + at] <= '\r'))) {
            at++;
        }
        return at;
    }

    /// As many digits as there are, within limits.
    public static long number(byte[] text, int offset, int length, long state, int fewest, int most) {
        int at = position(state);
        int end = Math.min(length, at + most);
        long value = 0;
        while (at < end && isDigit(text[offset + at])) {
            value = 10 * value + (text[offset + at] - '0');
            at++;
        }
        return at - position(state) < fewest ? FAILED : state(value, at);
    }

    /// Two digits, or one if `lenient`.
    public static long pair(byte[] text, int offset, int length, long state, boolean lenient) {
        int at = position(state);
        int first = peek(text, offset, length, at);
        int second = peek(text, offset, length, at + 1);
        if (isDigit(first) && isDigit(second)) {
            return state(10 * (first - '0') + (second - '0'), at + 2);
        }
        return lenient && isDigit(first) ? state(first - '0', at + 1) : FAILED;
    }

    /// A year of at most four digits, or of more after a sign.
    public static long year(byte[] text, int offset, int length, long state) {
        int at = position(state);
        long digits = digits(text, offset, length, at, 4, FOUR_DIGITS, 0xFFFF_FFFFL);
        return digits >= 0
                ? state(100 * twoAt(digits, 0) + twoAt(digits, 2), at + 4)
                : signed(text, offset, length, state, 1, 4, MOST_YEAR_DIGITS);
    }

    /// The digits' values in a word of text that is laid out as `pattern`, which has `0` for the digits that `mask`
    /// covers, or else -1.
    private static long digits(long word, long pattern, long mask) {
        long values = word ^ pattern;
        return (Parsing.nonDigits(values) | (values & ~mask)) == 0 ? values : -1;
    }

    /// The same of `count` bytes at a position, and -1 if the text ends before them.
    public static long digits(byte[] text, int offset, int length, int at, int count, long pattern, long mask) {
        return at + count <= length ? digits(Bytes.word(text, offset + at, count), pattern, mask) : -1;
    }

    /// The number in `count` bytes of a result of `digits`, which are at most four.
    public static long numberAt(long digits, int index, int count) {
        return count == 2 ? twoAt(digits, index) : Parsing.valueOf(digits >>> (8 * index) << (-8 * count));
    }

    /// The number in two bytes of a result of [#digits].
    private static int twoAt(long digits, int index) {
        // The sum is the same for every index, and so is computed once for a word.
        return (int) ((10 * digits + (digits >>> Byte.SIZE)) >>> (Byte.SIZE * index)) & 0xFF;
    }

    /// A number of at most `most` digits, or of at most `mostSigned` after a sign.
    public static long signed(byte[] text, int offset, int length, long state, int fewest, int most, int mostSigned) {
        int sign = peek(text, offset, length, position(state));
        if (sign != '-' && sign != '+') {
            return number(text, offset, length, state, fewest, most);
        }
        long digits = number(text, offset, length, position(state) + 1L, fewest, mostSigned);
        return sign == '-' ? state(-value(digits), position(digits)) : digits;
    }

    /// The digits after a point, as nanoseconds.
    public static long fraction(byte[] text, int offset, int length, long state, int fewest, int most) {
        long digits = number(text, offset, length, state, fewest, most);
        long nanos = value(digits);
        for (int read = position(digits) - position(state); read < FRACTION_DIGITS; read++) {
            nanos *= 10;
        }
        return state(nanos, position(digits));
    }

    /// A point and a [#fraction], or nothing.
    public static long decimals(byte[] text, int offset, int length, long state, int fewest, int most) {
        return peek(text, offset, length, position(state)) == '.'
                ? fraction(text, offset, length, position(state) + 1L, fewest, most)
                : position(state);
    }

    /// The number, from 1, of the name that is written in either case, in full or as its first three letters. Each of
    /// the `count` names takes `width` bytes, in lower case and followed by zeros.
    public static long name(byte[] text, int offset, int length, long state, byte[] names, int count, int width) {
        int at = position(state);
        for (int name = 0; name < count; name++) {
            int same = 0;
            while ((peek(text, offset, length, at + same) | 0x20) == (names[name * width + same] & 0xFF)) {
                same++;
            }
            if (names[name * width + same] == 0 || same >= 3) {
                return state(name + 1L, at + (names[name * width + same] == 0 ? same : 3));
            }
        }
        return FAILED;
    }

    /// `Z`, or a sign and `hh`, `hhmm`, `hhmmss`, `hh:mm` or `hh:mm:ss`, as seconds.
    public static long utcOffset(byte[] text, int offset, int length, long state) {
        int sign = peek(text, offset, length, position(state));
        if (sign != '+' && sign != '-') {
            return sign == 'Z' ? position(state) + 1 : FAILED;
        }
        long read = pair(text, offset, length, position(state) + 1L, false);
        long seconds = 3600 * value(read);
        int colon = peek(text, offset, length, position(read)) == ':' ? 1 : 0;
        for (int size = 60; size > 0 && seconds < Calendars.SECONDS_PER_DAY; size /= 60) {
            long part = pair(text, offset, length, colon == 0 ? read : literal(text, offset, length, read, ':'), false);
            if (position(part) == FAILED || value(part) >= 60) {
                break;
            }
            seconds += size * value(part);
            read = part;
        }
        return seconds >= Calendars.SECONDS_PER_DAY ? FAILED : state(sign == '-' ? -seconds : seconds, position(read));
    }

    /// `YYYY-MM-DD` at the start of the text, as a day. The year may have a sign and more digits.
    public static long isoDate(byte[] text, int offset, int length) {
        long digits = digits(text, offset, length, 0, Long.BYTES, YEAR_AND_MONTH, YEAR_AND_MONTH_DIGITS);
        return digits >= 0
                ? date(
                        100 * twoAt(digits, 0) + twoAt(digits, 2),
                        twoAt(digits, 5),
                        pair(text, offset, length, Long.BYTES, false))
                : distantDate(text, offset, length);
    }

    private static long distantDate(byte[] text, int offset, int length) {
        long year = signed(text, offset, length, 0, 4, MOST_YEAR_DIGITS, MOST_YEAR_DIGITS);
        long month = pair(text, offset, length, literal(text, offset, length, year, '-'), false);
        return date(
                value(year),
                value(month),
                pair(text, offset, length, literal(text, offset, length, month, '-'), false));
    }

    private static long date(long year, long month, long day) {
        return Calendars.isDate(year, month, value(day))
                ? state(Calendars.day(year, month, value(day)), position(day))
                : FAILED;
    }

    /// `hh`, `hh:mm`, `hh:mm:ss` or that with a fraction, as nanoseconds since midnight.
    public static long isoTime(byte[] text, int offset, int length, long state) {
        int at = position(state);
        long digits = digits(text, offset, length, at, Long.BYTES, CLOCK, CLOCK_DIGITS);
        if (digits >= 0) {
            return time(
                    twoAt(digits, 0),
                    twoAt(digits, 3),
                    twoAt(digits, 6),
                    decimals(text, offset, length, at + 8L, 1, FRACTION_DIGITS));
        }
        long hour = pair(text, offset, length, state, false);
        long minute = peek(text, offset, length, position(hour)) == ':'
                ? pair(text, offset, length, position(hour) + 1L, false)
                : position(hour);
        return time((int) value(hour), (int) value(minute), 0, position(minute));
    }

    private static long time(int hour, int minute, int second, long nanos) {
        return hour < 24 && minute < 60 && second < 60
                ? nanos + state((3600 * hour + 60 * minute + second) * NANOS_PER_SECOND, 0)
                : FAILED;
    }

    /// What stands between a date and a time: `T` or a space.
    public static long isoSeparator(byte[] text, int offset, int length, long state) {
        int letter = peek(text, offset, length, position(state));
        return letter == 'T' || letter == ' ' ? position(state) + 1 : FAILED;
    }
}
