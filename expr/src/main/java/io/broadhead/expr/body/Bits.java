package io.broadhead.expr.body;

/// Counts of the bits of an integer that is `width` bits wide.
public final class Bits {
    private Bits() {}

    public static long ones(long a, int width) {
        return Long.bitCount(a << (64 - width));
    }

    public static long leadingZeros(long a, int width) {
        return Math.min(Long.numberOfLeadingZeros(a << (64 - width)), width);
    }

    public static long trailingZeros(long a, int width) {
        return Math.min(Long.numberOfTrailingZeros(a), width);
    }
}
