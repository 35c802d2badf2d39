package io.broadhead.expr.body;

/// Rounding in the ten modes, each passed as its ordinal in `RoundMode`. The first four are directions, and the next
/// four break ties in those directions.
public final class Rounding {
    private static final int DOWN = 0;
    private static final int UP = 1;
    private static final int TOWARDS_ZERO = 2;
    private static final int HALF_DOWN = 4;
    static final int HALF_TO_EVEN = 8;
    private static final int HALF_TO_ODD = 9;

    /// More digits than any Float64 has on either side of the point.
    private static final long MOST_DIGITS = 400;

    private static final long WORD_DIGITS = 18;
    private static final long INFINITY_BITS = 0x7FFL << 52;

    private Rounding() {}

    public static double whole(double a, int mode) {
        if (mode < HALF_DOWN) {
            return directed(a, mode);
        }
        double even = Math.rint(a);
        if (mode == HALF_TO_EVEN) {
            return even;
        }
        // Ties are rare, and the JIT inlines no call that is seldom made. One left in a loop slows every row.
        double ifTied = mode == HALF_TO_ODD ? 2 * a - even : directed(a, mode - HALF_DOWN);
        return Math.abs(a - even) == 0.5 ? ifTied : even;
    }

    private static double directed(double a, int mode) {
        if (mode <= UP) {
            return mode == DOWN ? Math.floor(a) : Math.ceil(a);
        }
        return Math.copySign(mode == TOWARDS_ZERO ? Math.floor(Math.abs(a)) : Math.ceil(Math.abs(a)), a);
    }

    /// The float nearest to ten to the magnitude of `digits`, which is exact up to 22.
    public static double factor(long digits) {
        long power = Math.abs(clamped(digits));
        if (power <= WORD_DIGITS) {
            return (double) Powers.power(10, power);
        }
        return power < MathTables.TENS ? MathTables.TEN[(int) power] : Double.POSITIVE_INFINITY;
    }

    /// Scales up by `factor`, rounds, and scales back. A value with nothing to drop stays as it is.
    public static double toFraction(double a, double factor, int mode) {
        double scaled = a * factor;
        double whole = whole(scaled, mode);
        // Whether digits were dropped is hard to predict, so a mask chooses. A NaN's bits are above an infinity's.
        long dropped = Double.doubleToRawLongBits(Math.abs(whole - scaled));
        long stays = ((dropped - 1) | (INFINITY_BITS - dropped)) >> 63;
        long rounded = Double.doubleToRawLongBits(whole / factor);
        return Double.longBitsToDouble(rounded ^ (stays & (rounded ^ Double.doubleToRawLongBits(a))));
    }

    /// The same for a `quotient` of `a` by `multiple`, which may have underflowed to zero.
    public static double toMultiple(double a, double quotient, double multiple, int mode) {
        double scaled = quotient == 0 && a != 0 ? Math.copySign(Double.MIN_VALUE, a) : quotient;
        double whole = whole(scaled, mode);
        return whole == 0 ? whole : Math.abs(whole - scaled) > 0 ? whole * multiple : a;
    }

    public static boolean becameInfinite(double a, double rounded) {
        return !Double.isFinite(rounded) && Double.isFinite(a);
    }

    /// How many digits stand before the point: 3 for 100 and for 999, and -1 for 0.01.
    public static long wholeDigits(double a) {
        if (a == 0 || !Double.isFinite(a)) {
            return 0;
        }
        double logarithm = Logarithms.log10(Math.abs(a));
        long power = (long) Math.floor(logarithm);
        // Just below a power of ten, the logarithm rounds up to a whole number.
        boolean roundedUp = (double) power == logarithm
                && Math.abs(a) < (power < 0 ? RealPowers.power(10, logarithm) : factor(power));
        return roundedUp ? power : power + 1;
    }

    /// How many of the last digits of an unscaled value become zeros.
    public static long places(long digits, long scale) {
        return Math.max(0L, scale - clamped(digits));
    }

    /// What to add to a truncated quotient to round it, from the remainder and the positive divisor.
    public static long step(long quotient, long remainder, long divisor, int mode) {
        long magnitude = Math.abs(remainder);
        return stepBySigns(quotient, Integers.sign(remainder), Integers.sign(magnitude - (divisor - magnitude)), mode);
    }

    /// The same in two words, of which a quotient needs only the low one.
    public static long step(long quotient, long low, long high, long divisorLow, long divisorHigh, int mode) {
        long magnitudeLow = high < 0 ? -low : low;
        long magnitudeHigh = Wide.magnitude(low, high);
        long lackLow = divisorLow - magnitudeLow;
        long lackHigh = Wide.subtract(divisorLow, divisorHigh, magnitudeLow, magnitudeHigh);
        long pastHalf =
                Wide.sign(magnitudeLow - lackLow, Wide.subtract(magnitudeLow, magnitudeHigh, lackLow, lackHigh));
        return stepBySigns(quotient, Wide.sign(low, high), pastHalf, mode);
    }

    /// That step, from what is known of the remainder.
    ///
    /// @param side the sign of the remainder
    /// @param pastHalf the sign of its magnitude less half the divisor
    public static long stepBySigns(long quotient, long side, long pastHalf, int mode) {
        int direction = mode & 3;
        long away = mode >= HALF_TO_EVEN
                ? (quotient ^ mode) & 1
                : direction == DOWN ? side >>> 63 : direction == UP ? -side >>> 63 : direction == TOWARDS_ZERO ? 0 : 1;
        return side & -(mode < HALF_DOWN ? away : -(pastHalf + away) >>> 63);
    }

    public static long clamped(long digits) {
        return Math.max(-MOST_DIGITS, Math.min(MOST_DIGITS, digits));
    }
}
