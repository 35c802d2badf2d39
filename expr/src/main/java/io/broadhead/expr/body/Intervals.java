package io.broadhead.expr.body;

/// An interval's two words. The high one holds its months above its days, and the low one its nanoseconds. Days and
/// nanoseconds have their sign bits flipped, so that the signed 128 bits order as the three fields do in turn.
public final class Intervals {
    private Intervals() {}

    public static long low(long nanos) {
        return nanos ^ Long.MIN_VALUE;
    }

    /// Both must fit in 32 bits.
    public static long high(long months, long days) {
        return (months << 32) + days + 0x8000_0000L;
    }

    public static long months(long high) {
        return high >> 32;
    }

    public static long days(long high) {
        return (high & 0xFFFF_FFFFL) - 0x8000_0000L;
    }

    public static long nanos(long low) {
        return low ^ Long.MIN_VALUE;
    }

    /// Whether the interval is months alone.
    public static boolean isMonths(long low, long high) {
        return nanos(low) == 0 && days(high) == 0;
    }

    /// Whether the interval is days and 32 bits of milliseconds.
    public static boolean isDayTime(long low, long high) {
        long millis = nanos(low) / 1_000_000L;
        return months(high) == 0
                && millis * 1_000_000L == nanos(low)
                && millis >= -0x8000_0000L
                && millis < 0x8000_0000L;
    }
}
