package io.broadhead.expr.body;

/// Integer arithmetic in 64 bits. Narrower types compute here and then [#wrap] or check their range.
public final class Integers {
    private Integers() {}

    /// The low `bits` of `a`, extended as the type of that width and signedness extends them.
    public static long wrap(long a, int bits, boolean signed) {
        long top = a << (64 - bits);
        return signed ? top >> (64 - bits) : top >>> (64 - bits);
    }

    public static boolean outside(long a, long min, long max) {
        return lessUnsigned(max - min, a - min);
    }

    public static long add(long a, long b) {
        return a + b;
    }

    public static boolean addOverflows(long a, long b) {
        long sum = a + b;
        return ((a ^ sum) & (b ^ sum)) < 0;
    }

    public static boolean addOverflowsUnsigned(long a, long b) {
        return lessUnsigned(a + b, a);
    }

    public static long subtract(long a, long b) {
        return a - b;
    }

    public static boolean subtractOverflows(long a, long b) {
        return ((a ^ b) & (a ^ (a - b))) < 0;
    }

    public static boolean subtractOverflowsUnsigned(long a, long b) {
        return lessUnsigned(a, b);
    }

    public static long multiply(long a, long b) {
        return a * b;
    }

    public static boolean multiplyOverflows(long a, long b) {
        return Math.multiplyHigh(a, b) != (a * b) >> 63;
    }

    public static boolean multiplyOverflowsUnsigned(long a, long b) {
        return Math.unsignedMultiplyHigh(a, b) != 0;
    }

    public static long divide(long a, long b) {
        return b == 0 ? 0 : a / b;
    }

    public static long divideUnsigned(long a, long b) {
        return b == 0 ? 0 : Long.divideUnsigned(a, b);
    }

    public static long floorDivide(long a, long b) {
        long quotient = divide(a, b);
        long rest = a - quotient * b;
        // The signs of a column are hard to predict, so there is no branch on them.
        return quotient + (((rest ^ b) & (rest | -rest)) >> 63);
    }

    /// [#divide(long, long)] by a divisor above 1, whose reciprocal is given in units of `2^-(64 + shift)`, rounded up.
    /// With its top bit set, that is exact for every magnitude up to 2^63.
    public static long divide(long a, long reciprocal, int shift) {
        long sign = a >> 63;
        return ((Math.unsignedMultiplyHigh((a ^ sign) - sign, reciprocal) >>> shift) ^ sign) - sign;
    }

    /// The same, rounded down.
    public static long floorDivide(long a, long reciprocal, int shift) {
        long sign = a >> 63;
        return (Math.unsignedMultiplyHigh(a ^ sign, reciprocal) >>> shift) ^ sign;
    }

    public static long abs(long a) {
        return Math.abs(a);
    }

    public static long sign(long a) {
        return (a >> 63) | (-a >>> 63);
    }

    public static boolean equal(long a, long b) {
        return a == b;
    }

    public static boolean less(long a, long b) {
        return a < b;
    }

    public static boolean lessUnsigned(long a, long b) {
        return a + Long.MIN_VALUE < b + Long.MIN_VALUE;
    }

    public static long and(long a, long b) {
        return a & b;
    }

    public static long or(long a, long b) {
        return a | b;
    }

    public static long xor(long a, long b) {
        return a ^ b;
    }

    public static long shiftLeft(long a, long count) {
        return lessUnsigned(count, 64) ? a << count : 0;
    }

    public static long shiftRight(long a, long count) {
        return lessUnsigned(count, 64) ? a >> count : a >> 63;
    }

    public static long shiftRightUnsigned(long a, long count) {
        return lessUnsigned(count, 64) ? a >>> count : 0;
    }
}
