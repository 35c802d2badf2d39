package io.broadhead.engine.text;

import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.LimitException;
import java.util.Arrays;

/// The spans of parts of strings, in a list that grows.
final class Parts {
    /// Finds the parts of one string, which is a row of the first of a function's arguments.
    interface Finder {
        void find(byte[] text, int start, int end, Vec[] arguments, int row, Parts parts);
    }

    private long[] spans = new long[16];
    private int size;

    /// Adds the parts of a row, which has none if it is null.
    void addRow(Finder finder, Vec[] arguments, int row) {
        if (!arguments[0].isNull(row)) {
            long span = arguments[0].spanAt(row);
            finder.find(
                    arguments[0].bytes(), Vec.offset(span), Vec.offset(span) + Vec.length(span), arguments, row, this);
        }
    }

    /// Adds the part between two indices. One at -1 is missing, and its span is negative.
    void add(int from, int to) {
        if (size == spans.length) {
            if (size >= ColumnBuilder.MOST_CHUNK_ROWS) {
                throw new LimitException("one batch of lists may hold " + ColumnBuilder.MOST_CHUNK_ROWS + " elements");
            }
            spans = Arrays.copyOf(spans, 2 * size);
        }
        spans[size++] = Vec.span(from, to - from);
    }

    /// Reverses the parts from `first` on.
    void reverseFrom(int first) {
        for (int left = first, right = size - 1; left < right; left++, right--) {
            long span = spans[left];
            spans[left] = spans[right];
            spans[right] = span;
        }
    }

    long[] spans() {
        return spans;
    }

    int size() {
        return size;
    }

    void clear() {
        size = 0;
    }

    long heapBytes() {
        return (long) Long.BYTES * spans.length;
    }
}
