package io.broadhead.expr.body;

/// [Writers][Texts] of the shortest digits that read back as a float, and the nearest to it of those. They are laid out
/// as Arrow does: plain from 1e-6 up to 1e10, and with an exponent elsewhere.
///
/// The method is Giulietti's Schubfach. A power of ten is chosen so that the numbers which round to the float span from
/// one to ten of its multiples. Then they hold at most one multiple of the next power, and otherwise the answer is one
/// of the two multiples beside the float.
public final class FloatText {
    /// The room for any float.
    public static final int MOST_BYTES = 26;

    private static final long NAN = 0x6e616eL;
    private static final long INF = 0x666e69L;

    private FloatText() {}

    public static int shortest(double value, byte[] out, int at) {
        long bits = Double.doubleToRawLongBits(value);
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
        int tens = (twos * 1_262_611 - (lopsided ? 524_031 : 0)) >> 22;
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
            return laidOut(coarseAbove ? coarse + 1 : coarse, tens + 1, out, at);
        }
        boolean aboveFits = 4 * below + 4 <= greatest;
        boolean up = least <= 4 * below != aboveFits ? aboveFits : (middle & 3) + (below & 1) > 2;
        return laidOut(up ? below + 1 : below, tens, out, at);
    }

    /// The top word of a product of three, made odd if anything is dropped but the error of the rounded-up power.
    private static long scaled(long high, long low, long factor) {
        long carried = Math.unsignedMultiplyHigh(low, factor);
        long middle = high * factor + carried;
        long top = Math.unsignedMultiplyHigh(high, factor) + (Integers.lessUnsigned(middle, carried) ? 1 : 0);
        return top | (middle >>> 1 == 0 ? 0 : 1);
    }

    private static int laidOut(long digits, int tens, byte[] out, int at) {
        long kept = digits;
        int last = tens;
        for (; kept % Numerals.TEN_TO_8 == 0; last += 8) {
            kept /= Numerals.TEN_TO_8;
        }
        if (kept % 10_000 == 0) {
            kept /= 10_000;
            last += 4;
        }
        if (kept % 100 == 0) {
            kept /= 100;
            last += 2;
        }
        if (kept % 10 == 0) {
            kept /= 10;
            last++;
        }
        int end = Numerals.unsigned(kept, out, at);
        int exponent = last + end - at - 1;
        if (exponent < -6 || exponent >= 10) {
            end = Numerals.pointed(at, end - at - 1, out, end);
            out[end] = 'e';
            out[end + 1] = (byte) (exponent < 0 ? '-' : '+');
            return Numerals.unsigned(Math.abs(exponent), out, end + 2);
        }
        if (last < 0) {
            return Numerals.pointed(at, -last, out, end);
        }
        Bytes.setWord(out, end, Numerals.ZEROS);
        out[end + 8] = '0';
        return end + last;
    }
}
