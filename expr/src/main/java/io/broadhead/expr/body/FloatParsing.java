package io.broadhead.expr.body;

/// Reads the float nearest to an optional sign and then digits with an optional point and exponent, or `inf`,
/// `infinity` or `nan` in any case.
///
/// Up to 19 digits are one exact division or product where that is possible, and otherwise are multiplied by 128 bits
/// of their power of ten, as Eisel and Lemire do. [ExactParsing] reads the few numbers that this leaves in doubt.
public final class FloatParsing {
    /// The bits of a NaN that no text gives.
    public static final long REFUSED = -1;

    private static final long IN_DOUBT = -2;
    private static final int MOST_DIGITS = 19;
    private static final long NAN = 0x6e616eL;
    private static final long INF = 0x696e66L;
    private static final long INFINITY = 0x696e66696e697479L;
    private static final long DOUBLE_INFINITY = 0x7FFL << 52;
    private static final long FLOAT_INFINITY = 0xFFL << 23;

    private FloatParsing() {}

    /// The bits of the nearest f64, or [#REFUSED].
    public static long doubleBits(byte[] text, int offset, int length) {
        long plain = plainBits(text, offset, length);
        return plain == IN_DOUBT ? anyBits(text, offset, length) : plain;
    }

    /// The bits of a number with at most seven bytes before any point and eight after it, or else [#IN_DOUBT].
    private static long plainBits(byte[] text, int offset, int length) {
        long first = Bytes.roughWord(text, offset, length);
        long signed = Parsing.signMask(first);
        long digits = (first ^ Numerals.ZEROS) & ~(signed & 0xFF);
        int whole = Math.min(length, Long.numberOfTrailingZeros(Parsing.nonDigits(digits)) >> 3);
        int decimals = Math.max(length - whole - 1, 0);
        if (whole + signed <= 0 || whole == 8 || decimals > 8 || (whole < length && text[offset + whole] != '.')) {
            return IN_DOUBT;
        }
        // Shifting twice lets all of the word go.
        long fraction = (Bytes.roughWord(text, offset + whole + 1, decimals) ^ Numerals.ZEROS)
                << (32 - 4 * decimals)
                << (32 - 4 * decimals);
        long scaled = Parsing.valueOf(digits << (-8 * whole)) * ExactTens.WORDS[decimals] + Parsing.valueOf(fraction);
        return Parsing.nonDigits(fraction) == 0
                ? Double.doubleToRawLongBits(scaled / ExactTens.POWERS[decimals]) | Parsing.minusMask(first) << 63
                : IN_DOUBT;
    }

    private static long anyBits(byte[] text, int offset, int length) {
        int start = offset + Parsing.signLength(text, offset, length);
        int end = offset + length;
        int at = Notation.afterDigits(text, start, end);
        long digits = Notation.appended(0, text, start, at);
        int count = at - start;
        long exponent = 0;
        if (at < end && text[at] == '.') {
            int first = at + 1;
            at = Notation.afterDigits(text, first, end);
            digits = Notation.appended(digits, text, first, at);
            exponent -= at - first;
            count += at - first;
        }
        if (count == 0) {
            return named(text, offset, start, end);
        }
        if (at < end) {
            long written = Parsing.exponent(text, at, end);
            if (written == Parsing.REFUSED) {
                return REFUSED;
            }
            exponent += written;
        }
        long bits = count <= MOST_DIGITS || count - leadingZeros(text, start, at) <= MOST_DIGITS
                ? nearest(digits, exponent)
                : IN_DOUBT;
        return signed(bits == IN_DOUBT ? ExactParsing.bits(text, start, end, DOUBLE_INFINITY) : bits, text[offset]);
    }

    /// The bits of the nearest f32, as an unsigned number, or [#REFUSED].
    public static long floatBits(byte[] text, int offset, int length) {
        long bits = doubleBits(text, offset, length);
        if (bits == REFUSED) {
            return REFUSED;
        }
        double wide = Double.longBitsToDouble(bits);
        // Rounding twice goes wrong only where the f64 is halfway between two f32s, which a subnormal one may be.
        boolean halfway = (bits & 0x1FFF_FFFF) == 0x1000_0000 || (wide != 0 && Math.abs(wide) < Float.MIN_NORMAL);
        if (halfway) {
            int start = offset + Parsing.signLength(text, offset, length);
            return ExactParsing.bits(text, start, offset + length, FLOAT_INFINITY) | (bits >>> 63) << 31;
        }
        return Float.floatToRawIntBits((float) wide) & 0xFFFF_FFFFL;
    }

    private static long signed(long bits, int first) {
        return first == '-' ? bits | Long.MIN_VALUE : bits;
    }

    private static long named(byte[] text, int offset, int start, int end) {
        if (Parsing.spells(text, start, end - start, NAN, 3)) {
            return Double.doubleToRawLongBits(Double.NaN);
        }
        return Parsing.spells(text, start, end - start, INF, 3) || Parsing.spells(text, start, end - start, INFINITY, 8)
                ? signed(DOUBLE_INFINITY, text[offset])
                : REFUSED;
    }

    private static int leadingZeros(byte[] text, int start, int end) {
        int zeros = 0;
        for (int at = start; at < end && (text[at] == '0' || text[at] == '.'); at++) {
            zeros += text[at] == '0' ? 1 : 0;
        }
        return zeros;
    }

    /// The bits nearest to unsigned `digits` times ten to a power, or [#IN_DOUBT].
    private static long nearest(long digits, long exponent) {
        if (digits >>> 53 == 0 && Math.abs(exponent) < ExactTens.COUNT) {
            double power = ExactTens.POWERS[(int) Math.abs(exponent)];
            return Double.doubleToRawLongBits(exponent < 0 ? digits / power : digits * power);
        }
        return digits == 0 || exponent < PowersOfTen.LEAST || exponent > PowersOfTen.GREATEST
                ? IN_DOUBT
                : multiplied(digits, (int) exponent);
    }

    private static long multiplied(long digits, int power) {
        int zeros = Long.numberOfLeadingZeros(digits);
        long factor = digits << zeros;
        long carried = Math.unsignedMultiplyHigh(factor, PowersOfTen.low(power));
        long low = factor * PowersOfTen.high(power) + carried;
        long high = Math.unsignedMultiplyHigh(factor, PowersOfTen.high(power))
                + (Integers.lessUnsigned(low, carried) ? 1 : 0);
        int dropped = 10 + (int) (high >>> 63);
        long half = 1L << (dropped - 1);
        long rest = high & (2 * half - 1);
        // The true product is at least these two words, and less than two more.
        boolean nearHalf = (rest == half && low == 0) || (rest == half - 1 && (low == -1 || low == -2));
        int biased = PowersOfTen.log2(power) - zeros + dropped + 1076;
        if (nearHalf || biased < 1 || biased > 2046) {
            return IN_DOUBT;
        }
        // The leading bit adds the last one to the exponent, and so does a carry from rounding.
        return ((biased - 1L) << 52) + (high >>> dropped) + (rest >>> (dropped - 1));
    }
}
