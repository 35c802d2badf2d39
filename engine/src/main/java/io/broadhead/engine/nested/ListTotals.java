package io.broadhead.engine.nested;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.ElementCursor;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/// The sum or the mean of each list. Exact numbers are added in three words, so only a total that does not
/// fit fails.
final class ListTotals implements VectorBody {
    private static final BigInteger DECIMAL_END = BigInteger.TEN.pow(DataType.Decimal.MAX_PRECISION);

    private final DataType element;
    private final boolean mean;
    private final ElementCursor cursor;
    private final int[] counts = new int[Batch.MAX_ROWS];
    private final double[] reals = new double[Batch.MAX_ROWS];
    private final long[] lows = new long[Batch.MAX_ROWS];
    private final long[] highs = new long[Batch.MAX_ROWS];
    private final long[] tops = new long[Batch.MAX_ROWS];

    ListTotals(DataType element, boolean mean) {
        this.element = element.decoded();
        this.mean = mean;
        this.cursor = new ElementCursor(element);
    }

    @Override
    public void apply(Vec[] arguments, int count, Vec out, Failures failures) {
        boolean floats = element instanceof DataType.Floating;
        for (int row = 0; row < count; row++) {
            counts[row] = 0;
            reals[row] = 0;
            lows[row] = 0;
            highs[row] = 0;
            tops[row] = 0;
        }
        for (cursor.start(arguments[0], null, count); cursor.next(); ) {
            add(cursor.values(), cursor.owners(), cursor.size(), floats);
        }
        for (int row = 0; row < count; row++) {
            if (counts[row] == 0) {
                out.setNull(row);
            } else if (floats || mean) {
                double total = floats ? reals[row] : estimate(row);
                out.longs()[row] = Double.doubleToRawLongBits(mean ? total / counts[row] : total);
            } else if (fits(row, out.type())) {
                out.setWords(row, lows[row], highs[row]);
            } else {
                failures.fail(row, () -> "the sum of a list overflows " + out.type());
            }
        }
    }

    private void add(Vec values, int[] owners, int size, boolean floats) {
        boolean wide = values.layout() == Layout.WIDE;
        boolean unsigned = element.equals(DataType.UINT64);
        for (int i = 0; i < size; i++) {
            int row = owners[i];
            counts[row] += values.isNull(i) ? 0 : 1;
            if (floats) {
                reals[row] += ValueOrder.real(values, i);
            } else {
                long low = values.word(i);
                add(row, low, wide ? values.highs()[i] : unsigned ? 0 : low >> 63);
            }
        }
    }

    private void add(int row, long low, long high) {
        long lowSum = lows[row] + low;
        long highSum = highs[row] + high + carry(lows[row], low, lowSum);
        tops[row] += (high >> 63) + carry(highs[row], high, highSum);
        lows[row] = lowSum;
        highs[row] = highSum;
    }

    private static long carry(long a, long b, long sum) {
        return ((a & b) | ((a | b) & ~sum)) >>> 63;
    }

    private boolean isOneWord(int row) {
        return highs[row] == lows[row] >> 63 && tops[row] == lows[row] >> 63;
    }

    private BigInteger exact(int row) {
        return new BigInteger(ByteBuffer.allocate(3 * Long.BYTES)
                .putLong(tops[row])
                .putLong(highs[row])
                .putLong(lows[row])
                .array());
    }

    private boolean fits(int row, DataType total) {
        if (total instanceof DataType.Decimal) {
            return isOneWord(row) || exact(row).abs().compareTo(DECIMAL_END) < 0;
        }
        return total.equals(DataType.UINT64) ? highs[row] == 0 : isOneWord(row);
    }

    private double estimate(int row) {
        double unscaled = isOneWord(row) ? (double) lows[row] : exact(row).doubleValue();
        return element instanceof DataType.Decimal decimal ? unscaled / Math.pow(10, decimal.scale()) : unscaled;
    }
}
