package io.broadhead.engine.nested;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import java.lang.foreign.MemorySegment;

/// The sums of the exact numbers before each element of a group of lists. A list's total is the difference of two, so
/// no loop depends on a list's length.
final class RunningSums {
    private final boolean unsigned;
    private final boolean oneWord;
    private long[] sums = {};

    RunningSums(DataType element) {
        this.unsigned = element.decoded() instanceof DataType.Int integer && !integer.signed();
        this.oneWord = Layout.of(element) == Layout.LONG;
    }

    /// Sets the group's rows of `totals`, unless some value is so large that a word may not hold them.
    boolean addUp(LoadedLists lists, long[] totals) {
        int size = lists.size();
        sums = sums.length <= size ? new long[size + size / 16 + 1] : sums;
        // So many values of this many bits, with the sign, cannot overflow.
        int bits = Integer.numberOfLeadingZeros(size) + Integer.SIZE - 1;
        long bias = unsigned ? 0 : 1L << (bits - 1);
        long seen = oneWord && lists.stored() instanceof MemorySegment words
                ? add(words, size, bias, sums)
                : add(lists.elements(), size, bias);
        if (seen >>> bits != 0) {
            return false;
        }
        int[] starts = lists.starts();
        long[] before = sums;
        long previous = 0;
        for (int row = lists.firstRow(), end = lists.endRow(); row < end; row++) {
            long sum = before[starts[row + 1]];
            totals[row] = sum - previous;
            previous = sum;
        }
        return true;
    }

    /// Each `add` gives all the bits that any value has after the bias is added to it.
    private long add(Vec values, int size, long bias) {
        if (values.layout().inInts()) {
            return add(values.ints(), unsigned ? 0xFFFF_FFFFL : -1, size, sums);
        }
        long[] lows = values.longs();
        long misfits = 0;
        for (int i = 0; values.layout() == Layout.WIDE && i < size; i++) {
            misfits |= values.highs()[i] ^ (lows[i] >> 63);
        }
        return misfits == 0 ? add(lows, size, bias, sums) : -1;
    }

    private static long add(int[] values, long mask, int size, long[] sums) {
        long sum = 0;
        for (int i = 0; i < size; i++) {
            sum += values[i] & mask;
            sums[i + 1] = sum;
        }
        return 0;
    }

    private static long add(long[] values, int size, long bias, long[] sums) {
        long sum = 0;
        long seen = 0;
        for (int i = 0; i < size; i++) {
            sum += values[i];
            seen |= values[i] + bias;
            sums[i + 1] = sum;
        }
        return seen;
    }

    private static long add(MemorySegment values, int size, long bias, long[] sums) {
        long sum = 0;
        long seen = 0;
        for (int i = 0; i < size; i++) {
            long value = values.getAtIndex(JAVA_LONG_UNALIGNED, i);
            sum += value;
            seen |= value + bias;
            sums[i + 1] = sum;
        }
        return seen;
    }

    long heapBytes() {
        return (long) Long.BYTES * sums.length;
    }
}
