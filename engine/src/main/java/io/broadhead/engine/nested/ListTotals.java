package io.broadhead.engine.nested;

import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/// The sum or the mean of each list. Exact numbers are added in one word, and again in as many as it takes if that
/// overflows, so only a total that does not fit fails.
final class ListTotals implements VectorBody {
    private static final BigInteger DECIMAL_END = BigInteger.TEN.pow(DataType.Decimal.MAX_PRECISION);

    private final LoadedLists lists;
    private final boolean mean;
    private final boolean floats;
    private final boolean unsigned;
    private final double unit;

    ListTotals(DataType element, boolean mean) {
        this.lists = new LoadedLists(element);
        this.mean = mean;
        this.floats = element.decoded() instanceof DataType.Floating;
        this.unsigned = element.decoded().equals(DataType.UINT64);
        this.unit = element.decoded() instanceof DataType.Decimal decimal ? Math.pow(10, decimal.scale()) : 1;
    }

    @Override
    public void apply(Vec[] arguments, int count, Vec out, Failures failures) {
        for (lists.start(arguments[0], count); lists.next(); ) {
            Vec values = lists.elements();
            for (int row = lists.firstRow(); row < lists.endRow(); row++) {
                int start = lists.start(row);
                int end = lists.end(row);
                int present = present(values.validity(), start, end);
                if (present == 0) {
                    out.setNull(row);
                } else if (floats) {
                    setReal(out, row, addFloats(values, start, end), present);
                } else if (!addWords(values, start, end, present, out, row)) {
                    addExactly(values, start, end, present, out, row, failures);
                }
            }
        }
    }

    private static int present(byte @Nullable [] validity, int start, int end) {
        if (validity == null) {
            return end - start;
        }
        int present = 0;
        for (int i = start; i < end; i++) {
            present += validity[i];
        }
        return present;
    }

    private void setReal(Vec out, int row, double total, int present) {
        out.longs()[row] = Double.doubleToRawLongBits(mean ? total / unit / present : total);
    }

    private static double addFloats(Vec values, int start, int end) {
        double total = 0;
        for (int i = start; i < end; i++) {
            total += ValueOrder.real(values, i);
        }
        return total;
    }

    /// Sets a row unless a value or a partial sum needs more than a signed word.
    private boolean addWords(Vec values, int start, int end, int present, Vec out, int row) {
        long total = 0;
        long overflows = 0;
        for (int i = start; i < end; i++) {
            long value = values.word(i);
            long sum = total + value;
            overflows |= ((total ^ sum) & (value ^ sum)) | (unsigned ? value : 0);
            total = sum;
        }
        for (int i = start; values.layout() == Layout.WIDE && i < end; i++) {
            overflows |= values.highs()[i] == values.longs()[i] >> 63 ? 0 : -1;
        }
        if (mean) {
            setReal(out, row, (double) total, present);
        } else {
            out.setWords(row, total, total >> 63);
        }
        return overflows >= 0;
    }

    private void addExactly(Vec values, int start, int end, int present, Vec out, int row, Failures failures) {
        BigInteger total = BigInteger.ZERO;
        for (int i = start; i < end; i++) {
            long low = values.word(i);
            long high = values.layout() == Layout.WIDE ? values.highs()[i] : unsigned ? 0 : low >> 63;
            total = total.add(new BigInteger(ByteBuffer.allocate(2 * Long.BYTES)
                    .putLong(high)
                    .putLong(low)
                    .array()));
        }
        if (mean) {
            setReal(out, row, total.doubleValue(), present);
        } else if (fits(total, out.type())) {
            out.setWords(row, total.longValue(), total.shiftRight(Long.SIZE).longValue());
        } else {
            failures.fail(row, () -> "the sum of a list overflows " + out.type());
        }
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
        return lists.heapBytes();
    }
}
