package io.broadhead.expr.body;

/// Powers of integers, by repeated squaring. The exponent is read as unsigned.
public final class Powers {
    /// The greatest power of ten that an unsigned word holds.
    private static final long WORD_TENS = 19;

    private Powers() {}

    public static long power(long base, long exponent) {
        long result = 1;
        long square = base;
        for (long bits = exponent; bits != 0; bits >>>= 1) {
            result *= (bits & 1) == 0 ? 1 : square;
            square *= square;
        }
        return result;
    }

    public static boolean powerOverflows(long base, long exponent, boolean signed) {
        long result = 1;
        long square = base;
        for (long bits = exponent; bits != 0; bits >>>= 1) {
            long factor = (bits & 1) == 0 ? 1 : square;
            if (productOverflows(result, factor, signed) || (bits != 1 && productOverflows(square, square, signed))) {
                return true;
            }
            result *= factor;
            square *= square;
        }
        return false;
    }

    private static boolean productOverflows(long a, long b, boolean signed) {
        return signed ? Integers.multiplyOverflows(a, b) : Integers.multiplyOverflowsUnsigned(a, b);
    }

    /// The high word of ten to a power of at most 38. [#power] gives the low one.
    public static long highOfTen(long exponent) {
        return exponent <= WORD_TENS
                ? 0
                : Math.unsignedMultiplyHigh(power(10, WORD_TENS), power(10, exponent - WORD_TENS));
    }

    /// How many decimal digits a two-word integer has, and 0 for zero.
    public static long digits(long low, long high) {
        long magnitudeLow = high < 0 ? -low : low;
        long magnitudeHigh = Wide.magnitude(low, high);
        int bits = magnitudeHigh == 0
                ? 64 - Long.numberOfLeadingZeros(magnitudeLow)
                : 128 - Long.numberOfLeadingZeros(magnitudeHigh);
        long fewest = fewestDigits(bits);
        return Wide.less(magnitudeLow, magnitudeHigh, power(10, fewest), highOfTen(fewest)) ? fewest : fewest + 1;
    }

    /// A number of up to 256 bits has this many decimal digits, or one more: `bits * log10(2)`, rounded down.
    static long fewestDigits(int bits) {
        return (bits * 1233L) >> 12;
    }
}
