package io.broadhead.engine.nested;

import io.broadhead.engine.column.Vec;

/// The functions that need only each list's span, and never load an element.
final class ListSpans {
    private ListSpans() {}

    static void length(Vec[] arguments, int count, Vec out, VectorBody.Failures failures) {
        long[] spans = arguments[0].longs();
        for (int row = 0; row < count; row++) {
            out.longs()[row] = Vec.length(spans[row]);
        }
    }

    static void sublist(Vec[] arguments, int count, Vec out, VectorBody.Failures failures) {
        long[] spans = arguments[0].longs();
        out.elements().borrow(arguments[0].elements());
        for (int row = 0; row < count; row++) {
            int size = Vec.length(spans[row]);
            long offset = arguments[1].longs()[row];
            long wanted = arguments[2].longs()[row];
            if (wanted < 0) {
                failures.fail(row, () -> "a list has no slice of " + wanted + " elements");
            }
            long first = offset < 0 ? offset + size : Math.min(offset, size);
            int start = Math.clamp(first, 0, size);
            // Only a negative start leaves room in 64 bits for a length that is longer than the list.
            int end = Math.clamp(first + (first < 0 ? Math.max(wanted, 0) : Math.clamp(wanted, 0, size)), start, size);
            out.longs()[row] = Vec.span(Vec.offset(spans[row]) + start, end - start);
        }
    }
}
