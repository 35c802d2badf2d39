package io.broadhead.expr.body;

/// Two's-complement integers of 256 bits, which are the unscaled values of decimals past 38 digits. Each is 32
/// big-endian bytes with the sign bit flipped, so that it compares, hashes and sorts as bytes do.
///
/// The operations are [writers][Texts]. No bytes stand for no number: a null, or a result that is far beyond any
/// decimal. An operation on no number gives none, so a chain of them needs one check at its end.
public final class Int256 {
    public static final int BYTES = 32;

    /// The room for a quotient, which is worked out behind itself.
    public static final int QUOTIENT_ROOM = 5 * BYTES;

    static final int WORDS = 4;

    private Int256() {}

    /// Counts from the lowest word, and gives 0 for no number.
    public static long word(byte[] a, int offset, int length, int index) {
        return length == BYTES ? word(a, offset, index) : 0;
    }

    static long word(byte[] a, int offset, int index) {
        return Long.reverseBytes(Bytes.word(a, offset + BYTES - 8 - 8 * index)) ^ bias(index);
    }

    static void setWord(byte[] out, int at, int index, long word) {
        Bytes.setWord(out, at + BYTES - 8 - 8 * index, Long.reverseBytes(word ^ bias(index)));
    }

    private static long bias(int index) {
        return index == WORDS - 1 ? Long.MIN_VALUE : 0;
    }

    private static void set(long first, long second, long third, long fourth, byte[] out, int at) {
        setWord(out, at, 0, first);
        setWord(out, at, 1, second);
        setWord(out, at, 2, third);
        setWord(out, at, 3, fourth);
    }

    /// The number in two words.
    public static int of(long low, long high, byte[] out, int at) {
        set(low, high, high >> 63, high >> 63, out, at);
        return at + BYTES;
    }

    /// -1, 0 or 1.
    public static long sign(byte[] a, int offset, int length) {
        if (length != BYTES) {
            return 0;
        }
        long top = word(a, offset, 3);
        return (top | word(a, offset, 2) | word(a, offset, 1) | word(a, offset, 0)) == 0 ? 0 : (top >> 63) | 1;
    }

    static boolean isNegative(byte[] a, int offset) {
        return a[offset] >= 0;
    }

    /// The bits that differ from the sign, as `BigInteger` counts them.
    static int bitLength(byte[] a, int offset) {
        long sign = word(a, offset, WORDS - 1) >> 63;
        int index = WORDS - 1;
        while (index > 0 && word(a, offset, index) == sign) {
            index--;
        }
        return 64 * index + 64 - Long.numberOfLeadingZeros(word(a, offset, index) ^ sign);
    }

    /// A number that is not negative has this many decimal digits, or one more.
    public static long fewestDigits(byte[] a, int offset, int length) {
        return length == BYTES ? Powers.fewestDigits(bitLength(a, offset)) : 0;
    }

    /// Wraps, but no sum of a decimal and another number wraps into the range of decimals.
    public static int add(byte[] a, int aOffset, int aLength, byte[] b, int bOffset, int bLength, byte[] out, int at) {
        if (aLength != BYTES || bLength != BYTES) {
            return at;
        }
        add(a, aOffset, b, bOffset, 0, out, at);
        return at + BYTES;
    }

    public static int subtract(
            byte[] a, int aOffset, int aLength, byte[] b, int bOffset, int bLength, byte[] out, int at) {
        if (aLength != BYTES || bLength != BYTES) {
            return at;
        }
        add(a, aOffset, b, bOffset, -1, out, at);
        return at + BYTES;
    }

    /// Subtracts where `flip` is -1, and adds where it is 0. The result may replace an operand.
    static void add(byte[] a, int aOffset, byte[] b, int bOffset, long flip, byte[] out, int at) {
        long carry = -flip;
        for (int i = 0; i < WORDS; i++) {
            long x = word(a, aOffset, i);
            long y = word(b, bOffset, i) ^ flip;
            long sum = x + y + carry;
            carry = carry(x, y, sum);
            setWord(out, at, i, sum);
        }
    }

    /// The bit that leaves a sum of two words, whether or not one entered it.
    private static long carry(long x, long y, long sum) {
        return ((x & y) | ((x | y) & ~sum)) >>> 63;
    }

    public static int magnitude(byte[] a, int offset, int length, byte[] out, int at) {
        if (length != BYTES) {
            return at;
        }
        negateIf(isNegative(a, offset), a, offset, out, at);
        return at + BYTES;
    }

    /// The result may replace the operand.
    static void negateIf(boolean negates, byte[] a, int offset, byte[] out, int at) {
        long flip = negates ? -1 : 0;
        long carry = -flip;
        for (int i = 0; i < WORDS; i++) {
            long x = word(a, offset, i) ^ flip;
            setWord(out, at, i, x + carry);
            carry = carry(x, 0, x + carry);
        }
    }

    /// A product of 2^254 or more, which is over twice any decimal, may be no number.
    public static int multiply(
            byte[] a, int aOffset, int aLength, byte[] b, int bOffset, int bLength, byte[] out, int at) {
        if (aLength != BYTES || bLength != BYTES || bitLength(a, aOffset) + bitLength(b, bOffset) >= 8 * BYTES) {
            return at;
        }
        multiplyWrapping(a, aOffset, b, bOffset, out, at);
        return at + BYTES;
    }

    /// The result must lie apart from the operands.
    static void multiplyWrapping(byte[] a, int aOffset, byte[] b, int bOffset, byte[] out, int at) {
        set(0, 0, 0, 0, out, at);
        for (int j = 0; j < WORDS; j++) {
            long factor = word(b, bOffset, j);
            long carry = 0;
            for (int i = 0; factor != 0 && i + j < WORDS; i++) {
                carry = putProduct(word(a, aOffset, i), factor, word(out, at, i + j), carry, out, at, i + j);
            }
        }
    }

    /// Makes the number at `at` its product with an unsigned word, plus another.
    static void multiplyAdd(long factor, long addend, byte[] out, int at) {
        long carry = addend;
        for (int i = 0; i < WORDS; i++) {
            carry = putProduct(word(out, at, i), factor, 0, carry, out, at, i);
        }
    }

    /// Sets a word to the low word of `x * y + first + second`, all unsigned, and gives the high one.
    private static long putProduct(long x, long y, long first, long second, byte[] out, int at, int index) {
        long partial = x * y + first;
        long sum = partial + second;
        setWord(out, at, index, sum);
        return Math.unsignedMultiplyHigh(x, y) + carry(x * y, first, partial) + carry(partial, second, sum);
    }

    /// A power of a base of at most ten, which must be below 2^255.
    public static int power(long base, long exponent, byte[] out, int at) {
        set(1, 0, 0, 0, out, at);
        for (long left = exponent; left > 0; left -= Parsing.WORD_DIGITS) {
            multiplyAdd(Powers.power(base, Math.min(left, Parsing.WORD_DIGITS)), 0, out, at);
        }
        return at + BYTES;
    }

    /// An unsigned word times two to a power, less the bits that fall off either end.
    static void setShifted(long value, int shift, byte[] out, int at) {
        for (int i = 0; i < WORDS; i++) {
            long by = shift - 64L * i;
            setWord(out, at, i, by < 0 ? Integers.shiftRightUnsigned(value, -by) : Integers.shiftLeft(value, by));
        }
    }

    /// The rounded quotient, or 0 for a divisor of zero. `mode` is as [Rounding] takes it.
    public static int quotient(
            byte[] a, int aOffset, int aLength, byte[] b, int bOffset, int bLength, int mode, byte[] out, int at) {
        if (aLength != BYTES || bLength != BYTES) {
            return at;
        }
        int rest = at + 3 * BYTES;
        int divisor = rest + BYTES;
        int spare = at + BYTES;
        boolean negative = isNegative(a, aOffset) != isNegative(b, bOffset);
        negateIf(isNegative(a, aOffset), a, aOffset, out, rest);
        negateIf(isNegative(b, bOffset), b, bOffset, out, divisor);
        divide(rest, divisor, out, at);
        negateIf(negative, out, at, out, at);
        long side = sign(out, rest, BYTES) * sign(out, divisor, BYTES) * (negative ? -1 : 1);
        add(out, divisor, out, rest, -1, out, spare);
        add(out, rest, out, spare, -1, out, spare);
        long step = Rounding.stepBySigns(word(out, at, 0), side, sign(out, spare, BYTES), mode);
        set(step, step >> 63, step >> 63, step >> 63, out, spare);
        add(out, at, out, spare, 0, out, at);
        return at + BYTES;
    }

    /// Divides the magnitude at `rest` by that at `divisor`, and leaves the remainder in its place. The quotient is put
    /// at `at`, and the room of two more numbers after it is overwritten.
    ///
    /// Each step takes off as many divisors as a Float64 estimate is sure of, which settles about 47 bits.
    static void divide(int rest, int divisor, byte[] out, int at) {
        int step = at + BYTES;
        int product = step + BYTES;
        set(0, 0, 0, 0, out, at);
        while (sign(out, divisor, BYTES) > 0 && !Strings.less(out, rest, BYTES, out, divisor, BYTES)) {
            double sure = Math.max(1.0, lowRatio(out, rest, out, divisor));
            setShifted(Conversions.significand(sure), Conversions.twos(sure), out, step);
            add(out, at, out, step, 0, out, at);
            multiplyWrapping(out, divisor, out, step, out, product);
            add(out, rest, out, product, -1, out, rest);
        }
    }

    /// Never more than the ratio of two magnitudes, and less by under one part in 2^47.
    static double lowRatio(byte[] a, int aOffset, byte[] b, int bOffset) {
        return estimate(a, aOffset) / estimate(b, bOffset) * (1 - 0x1p-48);
    }

    private static double estimate(byte[] a, int offset) {
        double value = 0;
        for (int i = WORDS - 1; i >= 0; i--) {
            value = value * 0x1p64 + Conversions.toDoubleUnsigned(word(a, offset, i));
        }
        return value;
    }
}
