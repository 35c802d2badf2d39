package io.broadhead.expr.body;

import java.math.BigInteger;

/// The leading 128 bits, rounded down, of each power of ten that reading or writing a float can need.
@CpuOnly("it has a table of its own")
final class PowersOfTen {
    static final int LEAST = -342;
    static final int GREATEST = 324;

    /// The powers from 0 to this one lose no bit.
    static final int GREATEST_EXACT = 55;

    private static final long[] WORDS = words();

    private PowersOfTen() {}

    private static long[] words() {
        long[] words = new long[2 * (GREATEST - LEAST + 1)];
        BigInteger five = BigInteger.valueOf(5);
        // Even the last quotient by five keeps more than 128 bits of this.
        BigInteger reciprocal = BigInteger.ONE.shiftLeft(1024);
        for (int power = -1; power >= LEAST; power--) {
            reciprocal = reciprocal.divide(five);
            store(words, power, reciprocal);
        }
        BigInteger product = BigInteger.ONE;
        for (int power = 0; power <= GREATEST; power++) {
            store(words, power, product);
            product = product.multiply(five);
        }
        return words;
    }

    private static void store(long[] words, int power, BigInteger bits) {
        BigInteger leading = bits.shiftRight(bits.bitLength() - 128);
        words[2 * (power - LEAST)] = leading.shiftRight(64).longValue();
        words[2 * (power - LEAST) + 1] = leading.longValue();
    }

    static long high(int power) {
        return WORDS[2 * (power - LEAST)];
    }

    static long low(int power) {
        return WORDS[2 * (power - LEAST) + 1];
    }

    /// The exponent of the leading bit.
    static int log2(int power) {
        return (power * 1_741_647) >> 19;
    }
}
