package io.broadhead.engine.nested;

import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;

/// The body of `int_ranges`.
record IntegerRanges(MemoryBudget memory) implements VectorBody {
    @Override
    public void apply(Vec[] arguments, int count, Vec out, Failures failures) {
        long[] spans = out.longs();
        long total = 0;
        for (int row = 0; row < count; row++) {
            long start = arguments[0].longs()[row];
            long end = arguments[1].longs()[row];
            long step = arguments[2].longs()[row];
            boolean isNull = arguments[0].isNull(row) || arguments[1].isNull(row) || arguments[2].isNull(row);
            long length = isNull || step == 0 ? 0 : length(start, end, step);
            if (!isNull && (step == 0 || Long.compareUnsigned(length, ColumnBuilder.MOST_CHUNK_ROWS) > 0)) {
                failures.fail(row, () -> "no list holds the integers from " + start + " to " + end + " by " + step);
                length = 0;
            }
            spans[row] = Vec.span((int) total, (int) length);
            total += length;
        }
        // The caller counts the result, but only once it is there.
        memory.reserve(Long.BYTES * total);
        memory.release(Long.BYTES * total);
        var _ = out.elements().claim(total);
        long[] values = out.elements().own().longs();
        for (int row = 0; row < count; row++) {
            long start = arguments[0].longs()[row];
            long step = arguments[2].longs()[row];
            for (int i = 0, at = Vec.offset(spans[row]); i < Vec.length(spans[row]); i++) {
                values[at + i] = start + i * step;
            }
        }
    }

    /// It is unsigned, as the distance between two longs is.
    private static long length(long start, long end, long step) {
        if (step > 0 ? start >= end : start <= end) {
            return 0;
        }
        return Long.divideUnsigned((step > 0 ? end - start : start - end) - 1, step > 0 ? step : -step) + 1;
    }
}
