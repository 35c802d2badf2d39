package io.broadhead.expr.body;

/// Powers and roots of floats.
public final class RealPowers {
    /// Two thirds of the exponent's bias, in place.
    private static final long CUBE_ROOT_BIAS = 682L << 52;

    private RealPowers() {}

    /// As IEEE 754 has it, which unlike Java gives 1 for any power of 1 and for an infinite power of -1.
    public static double power(double base, double exponent) {
        double a = Math.abs(base);
        double magnitude = Logarithms.hasFiniteLogarithm(a) && Double.isFinite(exponent)
                ? magnitude(Logarithms.normalized(a), exponent)
                : exponent == 0 || a == 1 ? 1 : Exponentials.exp(exponent * Logarithms.ln(a));
        return Floats.signBit(base) ? magnitude * sign(base, exponent) : magnitude;
    }

    /// `e^(exponent * ln base)`, with that product in a head and a tail.
    private static double magnitude(long baseBits, double exponent) {
        double head = Logarithms.fineHead(baseBits);
        double tail = Logarithms.fineTail(baseBits);
        double product = exponent * head;
        return Exponentials.exp(product, Math.fma(exponent, tail, Math.fma(exponent, head, -product)), 0);
    }

    /// -1 for an odd power of a negative base, NaN for a fractional power of a finite one, and else 1.
    private static double sign(double base, double exponent) {
        if (Math.rint(exponent) != exponent) {
            return base == 0 || Double.isInfinite(base) ? 1 : Double.NaN;
        }
        return Math.rint(0.5 * exponent) == 0.5 * exponent ? 1 : -1;
    }

    /// The power 1/2, which differs from the square root at `-0.0` and negative infinity.
    public static double half(double a) {
        return a == Double.NEGATIVE_INFINITY ? Double.POSITIVE_INFINITY : Math.sqrt(a + 0.0);
    }

    /// A third of the bits is within 6% of the root. Two of Halley's steps and one of Newton's refine it.
    public static double cbrt(double a) {
        if (a == 0 || !Double.isFinite(a)) {
            return a;
        }
        double factor = Math.abs(a) < 0x1p-900 ? 0x1p-100 : Math.abs(a) > 0x1p900 ? 0x1p100 : 1;
        double x = Math.abs(a) * towardsOne(factor * factor * factor);
        double root = halley(halley(Double.longBitsToDouble(Double.doubleToRawLongBits(x) / 3 + CUBE_ROOT_BIAS), x), x);
        double square = root * root;
        double excess = Math.fma(Math.fma(root, root, -square), root, Math.fma(square, root, -x));
        return Math.copySign((root - excess / (3 * square)) * factor, a);
    }

    private static double halley(double root, double x) {
        double cube = root * root * root;
        return root * ((cube + 2 * x) / (2 * cube + x));
    }

    /// An infinite side gives infinity even beside a NaN.
    public static double hypot(double a, double b) {
        double longer = Math.max(Math.abs(a), Math.abs(b));
        double shrink = towardsOne(longer);
        double x = longer * shrink;
        double y = Math.min(Math.abs(a), Math.abs(b)) * shrink;
        double length = Math.sqrt(Math.fma(x, x, y * y)) * towardsOne(shrink);
        return Double.isInfinite(a) || Double.isInfinite(b) ? Double.POSITIVE_INFINITY : length;
    }

    /// A power of two that brings a magnitude so near 1 that its square is an ordinary float. Given such a power, it
    /// gives the reciprocal.
    static double towardsOne(double magnitude) {
        long exponent = Double.doubleToRawLongBits(Math.min(Math.max(magnitude, 0x1p-1000), 0x1p1000)) >>> 52;
        return Double.longBitsToDouble((2 * Double.MAX_EXPONENT - exponent) << 52);
    }
}
