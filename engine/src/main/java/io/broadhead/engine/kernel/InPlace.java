package io.broadhead.engine.kernel;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;

/// How generated loops read and write a column where it lies, which lets them compute while memory is fetched.
final class InPlace {
    private InPlace() {}

    static long getLong(MemorySegment values, int row) {
        return values.getAtIndex(JAVA_LONG_UNALIGNED, row);
    }

    static long getHead(MemorySegment views, int row) {
        return views.get(JAVA_LONG_UNALIGNED, 16L * row);
    }

    static long getTail(MemorySegment views, int row) {
        return views.get(JAVA_LONG_UNALIGNED, 16L * row + Long.BYTES);
    }

    static void setLong(MemorySegment values, int row, long word) {
        values.setAtIndex(JAVA_LONG_UNALIGNED, row, word);
    }
}
