package io.broadhead.engine.aggregate.state;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import io.broadhead.engine.column.Chunk;
import java.lang.foreign.MemorySegment;

/// Some 64-bit values where they lie off the heap, and the loops that reduce them. A null holds zero.
///
/// The loops are scalar. With a few values in each step they keep up with memory, and they need no warming.
public record StoredRun(MemorySegment words, int count, int nulls) {
    /// Rows of a chunk that is not encoded.
    public static StoredRun of(Chunk chunk, int start, int count) {
        return new StoredRun(
                chunk.values().asSlice(Long.BYTES * ((long) chunk.offset() + start), (long) Long.BYTES * count),
                count,
                (int) chunk.slice(start, count).nullCount());
    }

    long word(int row) {
        return words.getAtIndex(JAVA_LONG_UNALIGNED, row);
    }

    private double real(int row) {
        return words.getAtIndex(JAVA_DOUBLE_UNALIGNED, row);
    }

    /// One of a step's four values. The JIT drops the bounds check only if the offset is written in this way.
    private long word(int step, int index) {
        return words.get(JAVA_LONG_UNALIGNED, 4L * Long.BYTES * step + (long) Long.BYTES * index);
    }

    private double real(int step, int index) {
        return words.get(JAVA_DOUBLE_UNALIGNED, 4L * Long.BYTES * step + (long) Long.BYTES * index);
    }

    /// A sum that wraps in 64 bits, and the sum of each value's signed top half. Together they give the exact total.
    public record Total(long wrapped, long topHalves) {}

    public Total sum() {
        long wrapped = 0;
        long tops = 0;
        for (int step = 0; step < count / 4; step++) {
            long a = word(step, 0);
            long b = word(step, 1);
            long c = word(step, 2);
            long d = word(step, 3);
            wrapped += (a + b) + (c + d);
            tops += ((a >> 32) + (b >> 32)) + ((c >> 32) + (d >> 32));
        }
        for (int row = count & -4; row < count; row++) {
            wrapped += word(row);
            tops += word(row) >> 32;
        }
        return new Total(wrapped, tops);
    }

    public double sumFloats() {
        double total = 0;
        for (int step = 0; step < count / 4; step++) {
            total += (real(step, 0) + real(step, 1)) + (real(step, 2) + real(step, 3));
        }
        for (int row = count & -4; row < count; row++) {
            total += real(row);
        }
        return total;
    }

    /// Of every row, and so of a zero for each null.
    Deviations deviations(double origin) {
        double total = 0;
        double squares = 0;
        for (int step = 0; step < count / 4; step++) {
            double a = real(step, 0) - origin;
            double b = real(step, 1) - origin;
            double c = real(step, 2) - origin;
            double d = real(step, 3) - origin;
            total += (a + b) + (c + d);
            squares += Math.fma(a, a, b * b) + Math.fma(c, c, d * d);
        }
        for (int row = count & -4; row < count; row++) {
            double last = real(row) - origin;
            total += last;
            squares += last * last;
        }
        return new Deviations(origin, total, squares);
    }

    /// Whether the word of some value lies less than the unsigned `size` above `low`, in arithmetic that wraps.
    boolean hasAny(long low, long size) {
        if (nulls > 0 && Long.compareUnsigned(-low, size) < 0) {
            return countWithin(low, size) > nulls;
        }
        long shift = Long.MIN_VALUE - low;
        long end = Long.MIN_VALUE + size;
        for (int row = 0; row < count; row++) {
            if (word(row) + shift < end) {
                return true;
            }
        }
        return false;
    }

    private int countWithin(long low, long size) {
        int inside = 0;
        for (int row = 0; row < count; row++) {
            inside += Long.compareUnsigned(word(row) - low, size) >>> 31;
        }
        return inside;
    }
}
