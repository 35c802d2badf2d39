package io.broadhead.expr.body;

/// [Writers][Texts] that convert between floats and the decimals of an [Int256], with one rounding. Each is given five
/// to the decimal's scale, so that the twos of its power of ten go into the float's exponent.
public final class Int256Floats {
    /// The room for either conversion.
    public static final int ROOM = 7 * Int256.BYTES;

    /// The greatest power of two that an [Int256] holds.
    private static final int MOST_TWOS = 254;

    private Int256Floats() {}

    /// The nearest unscaled value, with halves to even, or no number if that is far too large or `a` is not finite.
    public static int unscaled(double a, int scale, byte[] fives, int offset, int length, byte[] out, int at) {
        int twos = Conversions.twos(a) + scale;
        if (twos > MOST_TWOS) {
            return at;
        }
        int product = at + Int256.QUOTIENT_ROOM;
        int power = product + Int256.BYTES;
        Bytes.copy(fives, offset, length, out, product);
        Int256.multiplyAdd(Conversions.significand(a), 0, out, product);
        Int256.negateIf(a < 0, out, product, out, product);
        Int256.setShifted(1, Math.min(Math.abs(twos), MOST_TWOS), out, power);
        return twos < 0
                ? Int256.quotient(out, product, length, out, power, length, Rounding.HALF_TO_EVEN, out, at)
                : Int256.multiply(out, product, length, out, power, length, out, at);
    }

    /// A number whose low word is the bits of a Float64. That is the nearest to the decimal; or if it is to be
    /// `narrowed`, one that has the same nearest Float32.
    public static int floatBits(
            byte[] a,
            int offset,
            int length,
            int scale,
            byte[] fives,
            int fivesOffset,
            int fivesLength,
            boolean narrowed,
            byte[] out,
            int at) {
        if (Int256.sign(a, offset, length) == 0) {
            return Int256.of(0, 0, out, at);
        }
        int magnitude = at + Int256.BYTES;
        int power = magnitude + Int256.BYTES;
        int rest = power + Int256.BYTES;
        int divisor = rest + Int256.BYTES;
        Int256.negateIf(Int256.isNegative(a, offset), a, offset, out, magnitude);
        // The quotient gets at least two bits more than the float keeps.
        int twos = (narrowed ? 26 : 55) + Int256.bitLength(fives, fivesOffset) - Int256.bitLength(out, magnitude);
        long quotient = (long) (Int256.lowRatio(out, magnitude, fives, fivesOffset) * Conversions.powerOfTwo(twos));
        // What this estimate leaves is a few hundred divisors at most, so it does not matter if the terms wrap.
        Int256.setShifted(1, Math.max(twos, 0), out, power);
        Int256.multiplyWrapping(out, magnitude, out, power, out, rest);
        Int256.setShifted(1, Math.max(-twos, 0), out, power);
        Int256.multiplyWrapping(fives, fivesOffset, out, power, out, divisor);
        Int256.setShifted(quotient, 0, out, power);
        Int256.multiplyWrapping(out, divisor, out, power, out, at);
        Int256.add(out, rest, out, at, -1, out, rest);
        Int256.divide(rest, divisor, out, at);
        long sticky = (quotient + Int256.word(out, at, 0)) | Int256.sign(out, rest, Int256.BYTES);
        double value = (double) sticky * Conversions.powerOfTwo(-twos - scale);
        return Int256.of(Double.doubleToRawLongBits(Int256.isNegative(a, offset) ? -value : value), 0, out, at);
    }
}
