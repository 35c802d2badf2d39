package io.broadhead.expr.body;

/// [Writers][Texts] of the shortest digits that read back as a float, and the nearest to it of those. They are laid out
/// as Arrow does: plain from 1e-6 up to 1e10, and with an exponent elsewhere.
///
/// Most floats in data were once written with few digits, which one exact division confirms. For the others the
/// method is Giulietti's Schubfach. A power of ten is chosen so that the numbers which round to the float span from
/// one to ten of its multiples. Then they hold at most one multiple of the next power, and otherwise the answer is one
/// of the two multiples beside the float.
public final class FloatText {
    /// The room for any float.
    public static final int MOST_BYTES = 26;

    private static final int MOST_DIGITS = 17;

    /// No two numbers of this many digits, or of one more, read as the same f64.
    private static final int FEW_DIGITS = 14;

    /// The logarithm of 3/4, as a bias.
    private static final int THREE_QUARTERS = -524_031;

    /// `0.000000` as a little-endian word.
    private static final long ZERO_POINT = 0x3030_3030_3030_2E30L;

    private static final long NAN = 0x6e616eL;
    private static final long INF = 0x666e69L;

    private FloatText() {}

    public static int shortest(double value, byte[] out, int at) {
        long bits = Double.doubleToRawLongBits(value);
        int tens = log10(((int) (bits >>> 52) & 0x7FF) - Double.MAX_EXPONENT, 0);
        if (tens <= FEW_DIGITS - 1 && FEW_DIGITS - 1 - tens < ExactTens.COUNT) {
            double scale = ExactTens.POWERS[FEW_DIGITS - 1 - tens];
            double digits = Math.rint(Math.abs(value) * scale);
            if (digits / scale == Math.abs(value)) {
                long oneMore = (ExactTens.WORDS[FEW_DIGITS] - 1 - (long) digits) >> 63;
                return laidOut(
                        ((long) digits) * (1000 - (900 & oneMore)), tens - (int) oneMore, out, sign(value, out, at));
            }
        }
        return isOrdinary(value)
                ? ordinary(bits & (-1L >>> 12), (int) (bits >>> 52) & 0x7FF, 52, 1075, out, sign(value, out, at))
                : special(value, out, at);
    }

    public static int shortest(float value, byte[] out, int at) {
        int bits = Float.floatToRawIntBits(value);
        return isOrdinary(value)
                ? ordinary(bits & (-1 >>> 9), (bits >>> 23) & 0xFF, 23, 150, out, sign(value, out, at))
                : special(value, out, at);
    }

    /// The logarithm of a power of two, plus `bias` units of 2^-22, rounded down.
    private static int log10(int twos, int bias) {
        return (twos * 1_262_611 + bias) >> 22;
    }

    private static boolean isOrdinary(double value) {
        return value != 0 && Double.isFinite(value);
    }

    private static int sign(double value, byte[] out, int at) {
        out[at] = '-';
        return at + (int) (Double.doubleToRawLongBits(value) >>> 63);
    }

    private static int special(double value, byte[] out, int at) {
        int start = Double.isNaN(value) ? at : sign(value, out, at);
        Bytes.setWord(out, start, value == 0 ? '0' : Double.isNaN(value) ? NAN : INF);
        return start + (value == 0 ? 1 : 3);
    }

    /// Writes the positive float with these two fields. It counts in quarters of the power of ten.
    private static int ordinary(long fraction, int biased, int fractionBits, int bias, byte[] out, int at) {
        long significand = biased == 0 ? fraction : fraction | (1L << fractionBits);
        int twos = Math.max(biased, 1) - bias;
        // Below a power of two the floats lie twice as close.
        boolean lopsided = fraction == 0 && biased > 1;
        int tens = log10(twos, lopsided ? THREE_QUARTERS : 0);
        int shift = twos + PowersOfTen.log2(-tens) + 1;
        long high = PowersOfTen.high(-tens);
        long low = PowersOfTen.low(-tens) + (-tens >= 0 && -tens <= PowersOfTen.GREATEST_EXACT ? 0 : 1);
        // The ends round to an even significand, and away from an odd one.
        long least = scaled(high, low, (4 * significand - (lopsided ? 1 : 2)) << shift) + (significand & 1);
        long greatest = scaled(high, low, (4 * significand + 2) << shift) - (significand & 1);
        long middle = scaled(high, low, (4 * significand) << shift);
        long below = middle >> 2;
        long coarse = below / 10;
        boolean coarseAbove = 40 * coarse + 40 <= greatest;
        if (below >= 10 && least <= 40 * coarse != coarseAbove) {
            return filledUp(coarseAbove ? coarse + 1 : coarse, tens + 1, out, at);
        }
        boolean aboveFits = 4 * below + 4 <= greatest;
        boolean up = least <= 4 * below != aboveFits ? aboveFits : (middle & 3) + (below & 1) > 2;
        return filledUp(up ? below + 1 : below, tens, out, at);
    }

    /// The top word of a product of three, made odd if anything is dropped but the error of the rounded-up power.
    private static long scaled(long high, long low, long factor) {
        long carried = Math.unsignedMultiplyHigh(low, factor);
        long middle = high * factor + carried;
        long top = Math.unsignedMultiplyHigh(high, factor) + (Integers.lessUnsigned(middle, carried) ? 1 : 0);
        return top | (middle >>> 1 == 0 ? 0 : 1);
    }

    private static int filledUp(long digits, int tens, byte[] out, int at) {
        int fewest = log10(Long.SIZE - Long.numberOfLeadingZeros(digits), 0);
        int count = fewest + (int) ((ExactTens.WORDS[fewest] - 1 - digits) >>> 63);
        return laidOut(digits * ExactTens.WORDS[MOST_DIGITS - count], tens + count - 1, out, at);
    }

    /// Writes 17 digits but for the zeros at their end, given the power of ten of the first. They are held as one and
    /// two words, so that nothing written has to be read again.
    private static int laidOut(long filled, int exponent, byte[] out, int at) {
        long nine = filled / Numerals.TEN_TO_8;
        long first = filled / Numerals.TEN_TO_16;
        long middle = Numerals.digitsOf(nine - first * Numerals.TEN_TO_8);
        long last = Numerals.digitsOf(filled - nine * Numerals.TEN_TO_8);
        int lastZeros = Long.numberOfLeadingZeros(last) >> 3;
        int following = 16 - lastZeros - (lastZeros >> 3) * (Long.numberOfLeadingZeros(middle) >> 3);
        if (exponent >= -6 && exponent < 0) {
            Bytes.setWord(out, at, ZERO_POINT);
            return seventeen(first, middle, last, out, at + 1 - exponent) + following;
        }
        boolean plain = exponent >= 0 && exponent < 10;
        int before = plain ? exponent : 0;
        int point = seventeen(first, middle, last, out, at) + before;
        long rest = before < 8 ? middle >>> (8 * before) | last << 1 << (63 - 8 * before) : last >>> (8 * before);
        out[point] = '.';
        Bytes.setWord(out, point + 1, rest + Numerals.ZEROS);
        Bytes.setWord(out, point + 9, (last >>> (8 * before)) + Numerals.ZEROS);
        int end = following > before ? at + 2 + following : point;
        if (plain) {
            return end;
        }
        out[end] = 'e';
        out[end + 1] = (byte) (exponent < 0 ? '-' : '+');
        return Numerals.unsigned(Math.abs(exponent), out, end + 2);
    }

    /// Gives the index after the first digit.
    private static int seventeen(long first, long middle, long last, byte[] out, int at) {
        out[at] = (byte) ('0' + first);
        Bytes.setWord(out, at + 1, middle + Numerals.ZEROS);
        Bytes.setWord(out, at + 9, last + Numerals.ZEROS);
        return at + 1;
    }
}
