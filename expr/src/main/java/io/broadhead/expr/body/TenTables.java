package io.broadhead.expr.body;

import java.math.BigInteger;

/// The table of [PowersOfTen].
@CpuOnly("the translator copies its finished tables")
final class TenTables {
    /// The high and then the low word of each power.
    static final long[] LEADING = words();

    private TenTables() {}

    private static long[] words() {
        long[] words = new long[2 * (PowersOfTen.GREATEST - PowersOfTen.LEAST + 1)];
        BigInteger five = BigInteger.valueOf(5);
        // Even the last quotient by five keeps more than 128 bits of this.
        BigInteger reciprocal = BigInteger.ONE.shiftLeft(1024);
        for (int power = -1; power >= PowersOfTen.LEAST; power--) {
            reciprocal = reciprocal.divide(five);
            store(words, power, reciprocal);
        }
        BigInteger product = BigInteger.ONE;
        for (int power = 0; power <= PowersOfTen.GREATEST; power++) {
            store(words, power, product);
            product = product.multiply(five);
        }
        return words;
    }

    private static void store(long[] words, int power, BigInteger bits) {
        BigInteger leading = bits.shiftRight(bits.bitLength() - 128);
        words[2 * (power - PowersOfTen.LEAST)] = leading.shiftRight(64).longValue();
        words[2 * (power - PowersOfTen.LEAST) + 1] = leading.longValue();
    }
}
