package io.broadhead.io.text;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.body.Numerals;
import io.broadhead.io.bytes.LittleEndian;
import java.util.Arrays;

/// Writes doubles of up to eight digits, such as prices, as [FloatText] would but with a point in each.
///
/// No two such numbers read as the same double. So if a value rounded to eight digits reads back as it was, those are
/// its shortest but for the zeros at their end.
final class BriefFloats {
    /// The room that each takes.
    static final int BYTES = 16;

    private static final double LIMIT = 1e7;

    /// The digits of a millionth. A smaller number has an exponent.
    private static final int LEAST_DIGITS = 10;

    private static final double[] POWERS =
            Arrays.stream(Digits.POWERS, 0, Long.BYTES).asDoubleStream().toArray();

    private BriefFloats() {}

    /// Writes values from the first on while they are such numbers, and gives how many were.
    static int write(long[] values, int count, byte[] out, long[] spans) {
        int brief = round(values, count, spans);
        for (int row = 0; row < brief; row++) {
            int whole = (int) spans[row] & 7;
            long digits = Numerals.digitsOf(spans[row] >>> 3);
            long fraction = digits >>> (Byte.SIZE * whole);
            int decimals = Long.BYTES - (Long.numberOfLeadingZeros(fraction | 1) >>> 3);
            int minus = (int) (values[row] >>> 63);
            int start = BYTES * row + 1;
            out[start - 1] = '-';
            LittleEndian.setLong(out, start, digits | Digits.ZEROS);
            LittleEndian.setLong(out, start + whole, (fraction | Digits.ZEROS) << Byte.SIZE | '.');
            spans[row] = Vec.span(start - minus, minus + whole + 1 + decimals);
        }
        return brief;
    }

    /// Gives each value as eight digits, above three bits that say how many are before the point.
    private static int round(long[] values, int count, long[] rounded) {
        for (int row = 0; row < count; row++) {
            long bits = values[row] & Long.MAX_VALUE;
            double size = Double.longBitsToDouble(bits);
            // The exponent times log10(2) is the count or one less.
            int twos = Math.max(0, (int) (bits >>> 52) - Double.MAX_EXPONENT);
            int fewest = (1 + ((twos * 1233) >> 12)) & 7;
            int whole = fewest + (int) ((Double.doubleToRawLongBits(POWERS[fewest]) - 1 - bits) >>> 63);
            double scale = POWERS[(Long.BYTES - whole) & 7];
            double digits = Math.rint(size * scale);
            if (!(size < LIMIT) || digits / scale != size || (digits < LEAST_DIGITS && bits != 0)) {
                return row;
            }
            rounded[row] = (long) digits << 3 | whole;
        }
        return count;
    }
}
