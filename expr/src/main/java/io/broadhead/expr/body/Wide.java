package io.broadhead.expr.body;

/// Two's-complement integers of 128 bits, passed low word first. The low word of a sum or a product is that of
/// [Integers]; the methods here give the high word.
public final class Wide {
    private Wide() {}

    public static long signOf(long low) {
        return low >> 63;
    }

    public static long add(long aLow, long aHigh, long bLow, long bHigh) {
        return aHigh + bHigh + (Integers.lessUnsigned(aLow + bLow, aLow) ? 1 : 0);
    }

    public static long subtract(long aLow, long aHigh, long bLow, long bHigh) {
        return aHigh - bHigh - (Integers.lessUnsigned(aLow, bLow) ? 1 : 0);
    }

    public static long multiply(long aLow, long aHigh, long bLow, long bHigh) {
        return Math.unsignedMultiplyHigh(aLow, bLow) + aLow * bHigh + aHigh * bLow;
    }

    public static boolean less(long aLow, long aHigh, long bLow, long bHigh) {
        return aHigh < bHigh || (aHigh == bHigh && Integers.lessUnsigned(aLow, bLow));
    }

    /// -1, 0 or 1.
    public static long sign(long low, long high) {
        return high < 0 ? -1 : (high | low) == 0 ? 0 : 1;
    }

    public static long magnitude(long low, long high) {
        return high < 0 ? subtract(0, 0, low, high) : high;
    }

    /// Either word of a quotient, truncated. A divisor of zero gives zero.
    ///
    /// Each step takes off as many divisors as a Float64 estimate is sure of, which settles about 49 bits.
    public static long divide(long aLow, long aHigh, long bLow, long bHigh, boolean highWord) {
        long restLow = aHigh < 0 ? -aLow : aLow;
        long restHigh = magnitude(aLow, aHigh);
        long byLow = bHigh < 0 ? -bLow : bLow;
        long byHigh = magnitude(bLow, bHigh);
        long low = 0;
        long high = 0;
        while (sign(byLow, byHigh) > 0 && !less(restLow, restHigh, byLow, byHigh)) {
            double estimate = Math.max(1, toDouble(restLow, restHigh) / toDouble(byLow, byHigh) * (1 - 0x1p-50));
            long stepHigh = (long) (estimate * 0x1p-64);
            long stepLow = Conversions.toInteger(estimate - (double) stepHigh * 0x1p64);
            high = add(low, high, stepLow, stepHigh);
            low += stepLow;
            restHigh = subtract(restLow, restHigh, stepLow * byLow, multiply(stepLow, stepHigh, byLow, byHigh));
            restLow -= stepLow * byLow;
        }
        if ((aHigh ^ bHigh) < 0) {
            return highWord ? subtract(0, 0, low, high) : -low;
        }
        return highWord ? high : low;
    }

    /// The low word of an arithmetic shift right by `count`, from 1 to 63.
    public static long shiftRightLow(long low, long high, long count) {
        return (low >>> count) | (high << (64 - count));
    }

    /// The nearest Float64.
    public static double toDouble(long low, long high) {
        if (high == low >> 63) {
            return (double) low;
        }
        long magnitudeLow = high < 0 ? -low : low;
        long magnitudeHigh = magnitude(low, high);
        int dropped = 64 - Long.numberOfLeadingZeros(magnitudeHigh);
        long top = magnitudeLow;
        if (dropped > 0) {
            long sticky = magnitudeLow << (64 - dropped) != 0 ? 1 : 0;
            top = (magnitudeHigh << (64 - dropped)) | ((magnitudeLow >>> 1) >>> (dropped - 1)) | sticky;
        }
        double magnitude = Conversions.toDoubleUnsigned(top) * Conversions.powerOfTwo(dropped);
        return high < 0 ? -magnitude : magnitude;
    }
}
