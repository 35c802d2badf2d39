package io.broadhead.engine.nested;

import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Wide;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/// The sum or the mean of each list. Exact numbers are added in one word where they are all small, and else in three,
/// so only a total that does not fit fails.
final class ListTotals implements VectorBody {
    private static final BigInteger DECIMAL_END = BigInteger.TEN.pow(DataType.Decimal.MAX_PRECISION);

    private final LoadedLists lists;
    private final RunningSums running;
    private final boolean mean;
    private final boolean floats;
    private final boolean unsigned;
    private final double unit;

    ListTotals(DataType element, boolean mean) {
        this.lists = new LoadedLists(element);
        this.running = new RunningSums(element);
        this.mean = mean;
        this.floats = element.decoded() instanceof DataType.Floating;
        this.unsigned = element.decoded().equals(DataType.UINT64);
        this.unit = element.decoded() instanceof DataType.Decimal decimal ? Math.pow(10, decimal.scale()) : 1;
    }

    @Override
    public void apply(Vec[] arguments, int count, Vec out, Failures failures) {
        for (lists.start(arguments[0], count); lists.next(); ) {
            if (floats) {
                addFloats(lists.elements(), out.longs());
            } else if (running.addUp(lists, out.longs())) {
                convertWords(out);
            } else {
                for (int row = lists.firstRow(); row < lists.endRow(); row++) {
                    addExactly(lists.elements(), row, out, failures);
                }
            }
            int[] present = lists.presentStarts();
            lists.markOccupied(present, out.allowNulls());
            if (mean) {
                divide(present, out.longs());
            }
        }
        if (!Bitmaps.hasZero(out.allowNulls(), count)) {
            out.noNulls();
        }
    }

    private void addFloats(Vec values, long[] totals) {
        for (int row = lists.firstRow(); row < lists.endRow(); row++) {
            double total = 0;
            for (int i = lists.start(row), end = lists.end(row); i < end; i++) {
                total += ValueOrder.real(values, i);
            }
            totals[row] = Double.doubleToRawLongBits(total);
        }
    }

    /// Turns totals of one word into the result's type.
    private void convertWords(Vec out) {
        long[] totals = out.longs();
        if (mean) {
            for (int row = lists.firstRow(), end = lists.endRow(); row < end; row++) {
                totals[row] = Double.doubleToRawLongBits((double) totals[row]);
            }
        } else if (out.layout() == Layout.WIDE) {
            long[] highs = out.highs();
            for (int row = lists.firstRow(), end = lists.endRow(); row < end; row++) {
                highs[row] = totals[row] >> 63;
            }
        }
    }

    private void divide(int[] present, long[] totals) {
        for (int row = lists.firstRow(), end = lists.endRow(); row < end; row++) {
            double total = Double.longBitsToDouble(totals[row]);
            totals[row] = Double.doubleToRawLongBits(total / unit / Math.max(present[row + 1] - present[row], 1));
        }
    }

    private void addExactly(Vec values, int row, Vec out, Failures failures) {
        long low = 0;
        long high = 0;
        long top = 0;
        for (int i = lists.start(row); i < lists.end(row); i++) {
            long valueLow = values.word(i);
            long valueHigh = values.layout() == Layout.WIDE ? values.highs()[i] : unsigned ? 0 : valueLow >> 63;
            long sumHigh = Wide.add(low, high, valueLow, valueHigh);
            top += (valueHigh >> 63) + (((high & valueHigh) | ((high | valueHigh) & ~sumHigh)) >>> 63);
            high = sumHigh;
            low += valueLow;
        }
        if (top == high >> 63 && high == low >> 63) {
            out.setWords(row, mean ? Double.doubleToRawLongBits((double) low) : low, high);
            return;
        }
        BigInteger total = new BigInteger(ByteBuffer.allocate(3 * Long.BYTES)
                .putLong(top)
                .putLong(high)
                .putLong(low)
                .array());
        out.setWords(row, mean ? Double.doubleToRawLongBits(total.doubleValue()) : low, high);
        if (!mean && !fits(total, out.type())) {
            int scale = out.type() instanceof DataType.Decimal decimal ? decimal.scale() : 0;
            overflow(row, new BigDecimal(total, scale), out.type(), failures);
        }
    }

    static void overflow(int row, BigDecimal total, DataType type, Failures failures) {
        failures.fail(row, () -> "the sum of a list overflows " + type + ": the total is " + total.toPlainString());
    }

    private static boolean fits(BigInteger total, DataType type) {
        return switch (type) {
            case DataType.Decimal _ -> total.abs().compareTo(DECIMAL_END) < 0;
            case DataType.Int integer -> integer.holds(total);
            default -> total.bitLength() < Long.SIZE;
        };
    }

    @Override
    public long heapBytes() {
        return lists.heapBytes() + running.heapBytes();
    }
}
