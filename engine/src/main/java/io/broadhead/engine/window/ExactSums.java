package io.broadhead.engine.window;

import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Wide;
import io.broadhead.expr.scalar.Words;
import java.math.BigDecimal;
import java.math.BigInteger;

/// The sum or mean of each window of integers or decimals, as the difference of two running totals.
///
/// The totals have one word where no sum can need more, and otherwise three, which no sum can overflow.
final class ExactSums implements Kernel {
    private static final BigInteger DECIMAL_LIMIT = BigInteger.TEN.pow(DataType.Decimal.MAX_PRECISION);
    private static final long LIMIT_LOW = DECIMAL_LIMIT.longValue();
    private static final long LIMIT_HIGH = DECIMAL_LIMIT.shiftRight(Long.SIZE).longValue();

    private final DataType result;
    private final boolean mean;
    private final int scale;
    private final double unit;

    /// The total up to and including each index, least word first.
    private final long[] lows;
    private long[] middles = {};
    private long[] tops = {};

    /// With `wraps`, only the low word of a sum matters.
    ExactSums(Operand values, DataType result, boolean wraps) {
        Vec loaded = values.load();
        this.result = result;
        this.mean = result instanceof DataType.Floating;
        this.scale = values.type() instanceof DataType.Decimal decimal ? decimal.scale() : 0;
        this.unit = BigInteger.TEN.pow(scale).doubleValue();
        this.lows = Operand.words(loaded, values.size());
        if (wraps || oneWordSuffices(loaded, values.size())) {
            for (int i = 1; i < values.size(); i++) {
                lows[i] += lows[i - 1];
            }
        } else {
            values.memory().reserve(2L * Long.BYTES * values.size());
            accumulateWide(loaded, values.size());
        }
    }

    private long high(Vec values, int index) {
        return values.layout() == Layout.WIDE
                ? values.highs()[index]
                : isUnsigned(values.type()) ? 0 : lows[index] >> 63;
    }

    private static boolean isUnsigned(DataType type) {
        return type instanceof DataType.Int integer && !integer.signed();
    }

    private boolean oneWordSuffices(Vec values, int size) {
        long magnitudes = 0;
        long signed = isUnsigned(values.type()) ? 0 : -1;
        for (int i = 0; i < size; i++) {
            magnitudes |= lows[i] ^ (lows[i] >> 63 & signed);
        }
        for (int i = 0; values.layout() == Layout.WIDE && i < size; i++) {
            magnitudes |= values.highs()[i] == lows[i] >> 63 ? 0 : -1;
        }
        return Long.numberOfLeadingZeros(magnitudes) > Integer.SIZE - Integer.numberOfLeadingZeros(size);
    }

    private void accumulateWide(Vec values, int size) {
        middles = new long[size];
        tops = new long[size];
        for (int i = 0; i < size; i++) {
            long high = high(values, i);
            long low = before(lows, i);
            long middle = before(middles, i);
            middles[i] = Wide.add(low, middle, lows[i], high);
            lows[i] += low;
            tops[i] = before(tops, i) + (high >> 63) + (isBelow(lows[i], middles[i], low, middle) ? 1 : 0);
        }
    }

    private static long before(long[] totals, int index) {
        return index == 0 ? 0 : totals[index - 1];
    }

    /// Compares unsigned numbers of two words.
    private static boolean isBelow(long aLow, long aHigh, long bLow, long bHigh) {
        return Wide.less(aLow, aHigh ^ Long.MIN_VALUE, bLow, bHigh ^ Long.MIN_VALUE);
    }

    @Override
    public void fill(Cells cells) {
        if (tops.length > 0) {
            for (int i = 0; i < cells.size; i++) {
                fillWide(cells, i);
            }
            return;
        }
        for (int i = 0; i < cells.size; i++) {
            long sum = before(lows, cells.highs[i]) - before(lows, cells.lows[i]);
            cells.words[i] = mean ? Double.doubleToRawLongBits((double) sum / (cells.counts[i] * unit)) : sum;
            cells.upperWords[i] = sum >> 63;
        }
    }

    private void fillWide(Cells cells, int i) {
        long endLow = before(lows, cells.highs[i]);
        long endMiddle = before(middles, cells.highs[i]);
        long startLow = before(lows, cells.lows[i]);
        long startMiddle = before(middles, cells.lows[i]);
        long low = endLow - startLow;
        long middle = Wide.subtract(endLow, endMiddle, startLow, startMiddle);
        long top = before(tops, cells.highs[i])
                - before(tops, cells.lows[i])
                - (isBelow(endLow, endMiddle, startLow, startMiddle) ? 1 : 0);
        if (mean) {
            double sum = top == middle >> 63 ? Wide.toDouble(low, middle) : Wide.toDouble(middle, top) * 0x1p64;
            cells.setDouble(i, sum / (cells.counts[i] * unit));
        } else if (cells.nulls[i] || (top == middle >> 63 && fits(low, middle))) {
            cells.words[i] = low;
            cells.upperWords[i] = middle;
        } else {
            BigInteger total = Words.join(middle, top).shiftLeft(Long.SIZE).add(Words.join(low, 0));
            throw new Overflow(cells.first + i, "the total is " + new BigDecimal(total, scale).toPlainString());
        }
    }

    private boolean fits(long low, long high) {
        if (result instanceof DataType.Int integer) {
            return high == (integer.signed() ? low >> 63 : 0);
        }
        return Wide.less(low, high, LIMIT_LOW, LIMIT_HIGH)
                && Wide.less(-LIMIT_LOW, Wide.subtract(0, 0, LIMIT_LOW, LIMIT_HIGH), low, high);
    }
}
