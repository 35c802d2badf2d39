package io.broadhead.expr.body;

/// IEEE 754 arithmetic. Float32 has its own arithmetic, and takes the rest through Float64.
public final class Floats {
    private Floats() {}

    public static double add(double a, double b) {
        return a + b;
    }

    public static float add(float a, float b) {
        return a + b;
    }

    public static double subtract(double a, double b) {
        return a - b;
    }

    public static float subtract(float a, float b) {
        return a - b;
    }

    public static double multiply(double a, double b) {
        return a * b;
    }

    public static float multiply(float a, float b) {
        return a * b;
    }

    public static double divide(double a, double b) {
        return a / b;
    }

    public static float divide(float a, float b) {
        return a / b;
    }

    public static double negate(double a) {
        return -a;
    }

    public static float negate(float a) {
        return -a;
    }

    public static double abs(double a) {
        return Math.abs(a);
    }

    public static float abs(float a) {
        return Math.abs(a);
    }

    public static double sqrt(double a) {
        return Math.sqrt(a);
    }

    public static double exp(double a) {
        return Math.exp(a);
    }

    public static double ln(double a) {
        return Math.log(a);
    }

    public static double floor(double a) {
        return Math.floor(a);
    }

    public static double roundHalfEven(double a) {
        return Math.rint(a);
    }

    public static double roundHalfAway(double a) {
        double magnitude = Math.abs(a);
        double whole = Math.floor(magnitude);
        return Math.copySign(magnitude - whole >= 0.5 ? whole + 1 : whole, a);
    }

    public static boolean equal(double a, double b) {
        return a == b;
    }

    public static boolean less(double a, double b) {
        return a < b;
    }

    public static boolean lessOrEqual(double a, double b) {
        return a <= b;
    }

    public static boolean isNaN(double a) {
        return Double.isNaN(a);
    }

    public static boolean signBit(double a) {
        return Double.doubleToRawLongBits(a) < 0;
    }

    public static boolean signBit(float a) {
        return Float.floatToRawIntBits(a) < 0;
    }

    /// A `long` that sorts as `a` does in IEEE 754's total order, or `nanKey` for a NaN.
    public static long orderKey(double a, long nanKey) {
        return Double.isNaN(a) ? nanKey : flipNegative(Double.doubleToRawLongBits(a));
    }

    /// Maps a float's bits to its place in the total order, and back.
    public static long flipNegative(long bits) {
        return bits ^ ((bits >> 63) >>> 1);
    }
}
