package io.broadhead.expr.body;

/// Floats of 16 bits, which are held as the f32 of the same value.
public final class Halves {
    private static final int FRACTION_BITS = 10;
    private static final int LEAST_EXPONENT = -14;

    /// Halfway from the greatest f16 to the next power of two.
    private static final double OVERFLOW = 65_520;

    private Halves() {}

    /// The nearest f16, ties to even. Going through f32 would round twice.
    public static float round(double value) {
        double magnitude = Math.abs(value);
        if (!(magnitude < OVERFLOW)) {
            return (float) (value * Double.POSITIVE_INFINITY);
        }
        long biased = Math.max(Double.doubleToRawLongBits(magnitude) >>> 52, 1023L + LEAST_EXPONENT);
        // Beside this, an f64's last place is the f16's.
        double large = Double.longBitsToDouble((biased + 52 - FRACTION_BITS) << 52);
        return (float) Math.copySign(magnitude + large - large, value);
    }

    public static boolean overflows(double value) {
        return Double.isFinite(value) && Math.abs(value) >= OVERFLOW;
    }

    public static boolean isInexact(double value) {
        return round(value) != value;
    }
}
