package io.broadhead.expr.body;

/// The leading 128 bits, rounded down, of each power of ten that reading or writing a float can need.
final class PowersOfTen {
    static final int LEAST = -342;
    static final int GREATEST = 324;

    /// The powers from 0 to this one lose no bit.
    static final int GREATEST_EXACT = 55;

    private PowersOfTen() {}

    static long high(int power) {
        return TenTables.LEADING[2 * (power - LEAST)];
    }

    static long low(int power) {
        return TenTables.LEADING[2 * (power - LEAST) + 1];
    }

    /// The exponent of the leading bit.
    static int log2(int power) {
        return (power * 1_741_647) >> 19;
    }
}
