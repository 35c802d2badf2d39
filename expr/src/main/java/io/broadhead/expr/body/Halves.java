package io.broadhead.expr.body;

/// Floats of 16 bits, which are held as the f32 of the same value.
@CpuOnly("it rounds to 16 bits with the JDK's library")
public final class Halves {
    private static final int FRACTION_BITS = 10;
    private static final int LEAST_EXPONENT = -14;

    private Halves() {}

    /// The nearest f16, ties to even. Going through f32 would round twice.
    public static float round(double value) {
        int place = Math.max(Math.getExponent(value), LEAST_EXPONENT) - FRACTION_BITS;
        double rounded = Math.scalb(Math.rint(Math.scalb(value, -place)), place);
        return Float.float16ToFloat(Float.floatToFloat16((float) rounded));
    }

    public static boolean overflows(double value) {
        return Double.isFinite(value) && Float.isInfinite(round(value));
    }

    public static boolean isInexact(double value) {
        return round(value) != value;
    }
}
