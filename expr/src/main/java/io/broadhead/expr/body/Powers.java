package io.broadhead.expr.body;

/// Powers of integers, by repeated squaring. The exponent is read as unsigned.
public final class Powers {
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
}
