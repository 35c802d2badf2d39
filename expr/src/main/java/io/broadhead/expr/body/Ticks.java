package io.broadhead.expr.body;

/// Arithmetic on counts of a unit of time. Sizes are positive, and everything rounds down.
public final class Ticks {
    private Ticks() {}

    /// Has no branch, which times on both sides of 1970 would make costly.
    public static long wholes(long count, long size) {
        long sign = count >> 63;
        return ((count ^ sign) / size) ^ sign;
    }

    public static long rest(long count, long size) {
        return count - wholes(count, size) * size;
    }

    /// How far a count lies into its period, where periods start `phase` after each multiple of `size`.
    public static long sinceStart(long count, long phase, long size) {
        long into = rest(count, size) - phase;
        return into + (size & (into >> 63));
    }

    /// Whether `wholes * size + rest` is outside 64 bits.
    public static boolean joinOverflows(long wholes, long size, long rest) {
        long low = wholes * size;
        return Wide.add(low, Math.multiplyHigh(wholes, size), rest, rest >> 63) != (low + rest) >> 63;
    }

    /// Whether `wholes * size + rest + more` is outside 64 bits.
    public static boolean joinOverflows(long wholes, long size, long rest, long more) {
        long low = wholes * size;
        long high = Wide.add(low, Math.multiplyHigh(wholes, size), rest, rest >> 63);
        return Wide.add(low + rest, high, more, more >> 63) != (low + rest + more) >> 63;
    }

    /// The step to the nearer of two boundaries, and to the later if neither is.
    public static long toNearer(long since, long until) {
        return until - ((since + until) & ((since - until) >> 63));
    }

    public static double fraction(long count, long size) {
        return (double) count / (double) size;
    }

    /// The nearest whole number of ticks, with halves to even.
    public static double nearest(double ticks) {
        return Math.rint(ticks);
    }

    /// The quotient of two small numbers that are not negative, which costs less in 32 bits.
    public static long smallWholes(long count, long size) {
        return (int) count / (int) size;
    }

    public static long smallRest(long count, long size) {
        return (int) count % (int) size;
    }
}
