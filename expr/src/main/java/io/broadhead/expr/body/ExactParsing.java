package io.broadhead.expr.body;

/// Reads any decimal notation as the nearest float, in no more memory than a few words. Its first 19 digits leave two
/// floats, and all of them are then compared with the digits of the number halfway between those.
final class ExactParsing {
    private static final int LEADING_DIGITS = 19;

    private ExactParsing() {}

    /// The bits of the float nearest to digits with no sign, in the format that has these bits for its infinity.
    static long bits(byte[] text, int start, int end, long infinity) {
        int fractionBits = Long.numberOfTrailingZeros(infinity);
        int exponents = (int) (infinity >>> fractionBits);
        int leastTwos = 1 - exponents / 2 - fractionBits;
        int point = Notation.afterDigits(text, start, end);
        int last = Notation.last(text, point, end);
        int first = Notation.nonZero(text, start, point, last, 0);
        long whole = point - start + Notation.exponent(text, last, end);
        long power = whole - first - LEADING_DIGITS;
        if (first == Notation.count(start, point, last) || power < PowersOfTen.LEAST) {
            return 0;
        }
        if (power > PowersOfTen.GREATEST) {
            return infinity;
        }
        long digits = Notation.value(text, start, point, last, first, (long) first + LEADING_DIGITS);
        int zeros = Long.numberOfLeadingZeros(digits);
        long estimate = Math.unsignedMultiplyHigh(digits << zeros, PowersOfTen.high((int) power));
        int estimateTwos = PowersOfTen.log2((int) power) - zeros + 1;
        int twos = Math.max(estimateTwos + 63 - Long.numberOfLeadingZeros(estimate) - fractionBits, leastTwos);
        if (twos - leastTwos > exponents - 2) {
            return infinity;
        }
        long below = Integers.shiftRightUnsigned(estimate, twos - estimateTwos);
        long order = compare(text, start, point, last, whole, 2 * below + 1, twos - 1);
        return ((long) (twos - leastTwos) << fractionBits) + below + (order + (below & 1) > 0 ? 1 : 0);
    }

    /// The sign of the text less an odd multiple of a power of two, which is at least a third of it.
    private static long compare(byte[] text, int start, int point, int last, long whole, long odd, int twos) {
        // A negative power of two has the digits of that power of five.
        int step = twos < 0 ? LimbTables.FIVES_STEP : LimbTables.TWOS_STEP;
        int power = Math.abs(twos) / step + (twos < 0 ? 0 : LimbTables.FIVES);
        long factor = Powers.power(twos < 0 ? 5 : 2, Math.abs(twos) % step);
        int end = (int) LimbTables.STARTS[power + 1];
        long index = whole - Math.min(twos, 0);
        long order = Notation.nonZero(text, start, point, last, index) < Notation.count(start, point, last) ? 1 : 0;
        long scaled = 0;
        long product = 0;
        // The two factors lengthen the power by less than three limbs. The highest limb that differs decides.
        for (int limb = (int) LimbTables.STARTS[power]; limb < end + 3; limb++) {
            long previous = scaled % LimbTables.BASE;
            scaled = scaled / LimbTables.BASE + (limb < end ? limb(limb) * factor : 0);
            product = product / LimbTables.BASE
                    + scaled % LimbTables.BASE * (odd % LimbTables.BASE)
                    + previous * (odd / LimbTables.BASE);
            long written = Notation.value(text, start, point, last, index - LimbTables.DIGITS, index);
            order = written == product % LimbTables.BASE ? order : Integers.sign(written - product % LimbTables.BASE);
            index -= LimbTables.DIGITS;
        }
        return order;
    }

    private static int limb(int index) {
        return (int) (LimbTables.PAIRS[index / 2] >>> (32 * (index % 2)));
    }
}
