package io.broadhead.engine.kernel;

import java.lang.foreign.MemorySegment;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

/// How generated loops read a column where it lies, which lets them compute while memory is fetched.
final class InPlace {
    private InPlace() {}

    static long getLong(MemorySegment values, int row) {
        return values.getAtIndex(JAVA_LONG_UNALIGNED, row);
    }
}
