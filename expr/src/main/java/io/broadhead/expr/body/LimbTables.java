package io.broadhead.expr.body;

import java.util.Arrays;

/// Evenly spaced powers of five and then of two, as far as floats need them, in limbs of nine decimal digits.
@CpuOnly("the translator copies its finished tables")
final class LimbTables {
    static final int DIGITS = 9;
    static final long BASE = 1_000_000_000;

    /// The powers between two of the table's are one of those times little more than a limb.
    static final int FIVES_STEP = 13;

    static final int TWOS_STEP = 30;
    static final int FIVES = 1075 / FIVES_STEP + 1;
    static final int TWOS = 970 / TWOS_STEP + 1;

    /// The limb of [#PAIRS] at which each power starts, and where the last ends.
    static final long[] STARTS = new long[FIVES + TWOS + 1];

    /// The limbs of each power, lowest first, and two to a word since a GPU has little room for constants.
    static final long[] PAIRS = pairs(limbs());

    private LimbTables() {}

    private static long[] limbs() {
        long[] limbs = {};
        int end = 0;
        for (int power = 0; power < FIVES + TWOS; power++) {
            boolean isOne = power == 0 || power == FIVES;
            long factor = power < FIVES ? Math.powExact(5L, FIVES_STEP) : 1L << TWOS_STEP;
            int start = end;
            long carry = isOne ? 1 : 0;
            for (int from = isOne ? start : (int) STARTS[power - 1]; from < start || carry > 0; from++) {
                carry += from < start ? limbs[from] * factor : 0;
                limbs = end < limbs.length ? limbs : Arrays.copyOf(limbs, 2 * end + 1);
                limbs[end++] = carry % BASE;
                carry /= BASE;
            }
            STARTS[power + 1] = end;
        }
        return Arrays.copyOf(limbs, end + end % 2);
    }

    private static long[] pairs(long[] limbs) {
        long[] pairs = new long[limbs.length / 2];
        Arrays.setAll(pairs, i -> limbs[2 * i] | limbs[2 * i + 1] << 32);
        return pairs;
    }
}
