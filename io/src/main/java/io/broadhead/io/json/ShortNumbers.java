package io.broadhead.io.json;

import io.broadhead.io.text.Digits;
import java.util.Arrays;

/// Most numbers have at most eight digits. They are checked and read in one step as they are parsed, and held as
/// an int: the digits, how many of them follow the point, and the sign.
final class ShortNumbers {
    /// Stands for any other value.
    static final int NONE = -1;

    private static final int SCALE_SHIFT = 1;
    private static final int DIGITS_SHIFT = 4;
    private static final double[] POWERS =
            Arrays.stream(Digits.POWERS, 0, Long.BYTES).asDoubleStream().toArray();

    private int last;

    /// Reads a number and gives the index after it, or [#NONE] unless it is short, plain, and followed by a comma
    /// or a closing bracket. The value is left for [#last], so that the parser need not wait for it.
    int read(byte[] text, int first) {
        int minus = text[first] == '-' ? 1 : 0;
        int start = first + minus;
        long digits = Digits.values(text, start);
        int whole = Digits.leading(digits);
        int count = whole;
        int end = start + whole;
        if (whole == 0 || Digits.hasLeadingZero(digits, whole)) {
            return NONE;
        }
        if (text[end] == '.') {
            long before = -1L >>> (-Byte.SIZE * whole);
            digits = (digits & before) | (Digits.values(text, start + 1) & ~before);
            count = Digits.leading(digits);
            end = start + count + 1;
            if (count == whole) {
                return NONE;
            }
        }
        if (text[end] != ',' && (text[end] | ' ') != '}') {
            return NONE;
        }
        int unscaled = (int) Digits.number(digits << (-Byte.SIZE * count));
        last = unscaled << DIGITS_SHIFT | (count - whole) << SCALE_SHIFT | minus;
        return end;
    }

    int last() {
        return last;
    }

    /// Whether it is an integer other than `-0`, and not [#NONE].
    static boolean isWhole(int number) {
        return scale(number) == 0 && number != 1;
    }

    static long whole(int number) {
        return (long) (number >>> DIGITS_SHIFT ^ -(number & 1)) + (number & 1);
    }

    /// The digits and the power of ten are exact as doubles, so their quotient is correctly rounded.
    static long doubleBits(int number) {
        return Double.doubleToRawLongBits((number >>> DIGITS_SHIFT) / POWERS[scale(number)]) | (long) number << 63;
    }

    private static int scale(int number) {
        return number >>> SCALE_SHIFT & (Long.BYTES - 1);
    }
}
