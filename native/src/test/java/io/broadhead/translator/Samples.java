package io.broadhead.translator;

/// Java whose meaning differs from that of the same text in C++. It is translated, and run on both sides.
@SuppressWarnings({"lossy-conversions", "NarrowingCompoundAssignment", "NarrowCalculation", "LongFloatConversion"})
public final class Samples {
    private static final long LEAST = Long.MIN_VALUE;

    private Samples() {}

    public static long wraps(int a, long b) {
        return (a * a + -a) ^ (b * b - LEAST) ^ Math.abs(a);
    }

    public static long masksShifts(int a, long b) {
        return (a << b) + (b >>> a) + (a >>> ~a) + (b >> -a);
    }

    public static long dividesTheLeastValue(long a, int b) {
        return b == 0 ? 0 : a / b + a % b + Math.floorDiv((int) a, b) + Math.floorMod(a, (long) b);
    }

    public static long saturates(double a, float b) {
        return (long) a ^ (int) b ^ (byte) a ^ (char) b ^ (short) a;
    }

    public static int narrowsInCompoundAssignment(int a, long b) {
        byte small = (byte) a;
        small += b;
        small >>>= 1;
        small++;
        a *= 1.5;
        return small + a;
    }

    public static boolean comparesSubnormals(float a, float b) {
        return (a < b) ^ (a == 0);
    }

    public static float promotesToFloat(long a, float b) {
        return a > b ? a : b + a;
    }

    public static int loops(long bits) {
        int kernel = 0;
        for (int i = 0, step = 1; i < 64; i += step, step++) {
            if ((bits >> i & 1) == 0) {
                continue;
            } else if (kernel > 40) {
                break;
            }
            kernel += i;
        }
        do {
            kernel--;
            bits >>>= 7;
        } while (bits != 0);
        return kernel;
    }
}
