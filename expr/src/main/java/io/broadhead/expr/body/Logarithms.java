package io.broadhead.expr.body;

/// Logarithms. A number is split as `2^k c (1 + r)`, where the logarithm of `c` is in [MathTables], and `r` is exact
/// and so small that Mercator's series of `ln(1 + r)` is short.
///
/// The methods that take `bits` take them from [#normalized].
public final class Logarithms {
    /// It ends in enough zeros that its product with any float's exponent is exact.
    private static final double LN2_HEAD = 0x1.62e42fefa38p-1;

    private static final double LN2_TAIL = 0x1.ef35793c7673p-45;
    private static final double LOG2E = 0x1.71547652b82fep0;
    private static final double LOG2E_TAIL = 0x1.777d0ffda0d24p-56;
    private static final double LOG10E = 0x1.bcb7b1526e50ep-2;
    private static final double LOG10E_TAIL = 0x1.95355baaafad3p-57;
    private static final long MIN_NORMAL_BITS = 1L << 52;
    private static final long INFINITY_BITS = 0x7FFL << 52;

    private Logarithms() {}

    public static double ln(double a) {
        if (!hasFiniteLogarithm(a)) {
            return edge(a);
        }
        long bits = normalized(a);
        return head(bits) + tail(bits);
    }

    public static double log2(double a) {
        return hasFiniteLogarithm(a) ? times(normalized(a), LOG2E, LOG2E_TAIL) : edge(a);
    }

    public static double log10(double a) {
        return hasFiniteLogarithm(a) ? times(normalized(a), LOG10E, LOG10E_TAIL) : edge(a);
    }

    /// `ln(1 + a)`, corrected for what that sum loses.
    public static double log1p(double a) {
        double sum = 1 + a;
        if (!hasFiniteLogarithm(sum)) {
            return edge(sum);
        }
        if (Math.abs(a) < 0x1p-30) {
            return Math.fma(-0.5 * a, a, a);
        }
        long bits = normalized(sum);
        return head(bits) + (tail(bits) + (a - (sum - 1)) / sum);
    }

    /// It rounds once, so a power of the base gives its exponent exactly.
    private static double times(long bits, double factor, double factorTail) {
        double head = head(bits);
        return Math.fma(head, factor, Math.fma(tail(bits), factor, head * factorTail));
    }

    static boolean hasFiniteLogarithm(double a) {
        return Integers.lessUnsigned(Double.doubleToRawLongBits(a) - 1, INFINITY_BITS - 1);
    }

    /// A logarithm that is not finite.
    static double edge(double a) {
        return a == 0 ? Double.NEGATIVE_INFINITY : a < 0 ? Double.NaN : a;
    }

    /// The bits of a positive finite number, as if exponents had no floor.
    static long normalized(double a) {
        long bits = Double.doubleToRawLongBits(a);
        return bits < MIN_NORMAL_BITS ? Double.doubleToRawLongBits(a * 0x1p52) - (52L << 52) : bits;
    }

    /// `ln(2^k c) + r`.
    static double head(long bits) {
        return start(bits) + rest(bits);
    }

    /// What [#head] leaves of the logarithm, to about 60 bits of that.
    private static double tail(long bits) {
        double r = rest(bits);
        double square = r * r;
        double series = Math.fma(
                square,
                Math.fma(square, Math.fma(r, 1.0 / 7, -1.0 / 6), Math.fma(r, 1.0 / 5, -1.0 / 4)),
                Math.fma(r, 1.0 / 3, -0.5));
        return Math.fma(square, series, headError(bits));
    }

    /// The [#head] with the next term, `-r^2 / 2`.
    static double fineHead(long bits) {
        double r = rest(bits);
        return Math.fma(-0.5 * r, r, head(bits));
    }

    /// What [#fineHead] leaves of the logarithm, to about 68 bits of that, as a large power needs.
    static double fineTail(long bits) {
        double r = rest(bits);
        double square = r * r;
        double series = Math.fma(
                square,
                Math.fma(square, Math.fma(r, -1.0 / 8, 1.0 / 7), Math.fma(r, -1.0 / 6, 1.0 / 5)),
                Math.fma(r, -1.0 / 4, 1.0 / 3));
        return Math.fma(square * r, series, headError(bits) + Math.fma(-0.5 * r, r, head(bits) - fineHead(bits)));
    }

    private static double start(long bits) {
        return Math.fma((double) exponent(bits), LN2_HEAD, MathTables.LOGARITHM[bucket(bits)]);
    }

    private static double headError(long bits) {
        return Math.fma((double) exponent(bits), LN2_TAIL, MathTables.LOGARITHM_TAIL[bucket(bits)])
                + (start(bits) - head(bits) + rest(bits));
    }

    private static double rest(long bits) {
        return Math.fma(
                Double.longBitsToDouble(bits - (exponent(bits) << 52)), MathTables.RECIPROCAL[bucket(bits)], -1);
    }

    private static long exponent(long bits) {
        return (bits - MathTables.LEAST_SIGNIFICAND) >> 52;
    }

    private static int bucket(long bits) {
        return (int) ((bits - MathTables.LEAST_SIGNIFICAND) >> (52 - MathTables.LOGARITHM_BITS))
                & (MathTables.LOGARITHMS - 1);
    }
}
