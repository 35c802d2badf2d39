package io.broadhead.io.csv;

import io.broadhead.expr.LimitException;
import io.broadhead.expr.body.Texts;

/// The text of one column's rows in a batch, as spans of an array. It is reused by one thread.
final class Fields {
    byte[] bytes = {};
    long[] spans = {};

    /// Makes room for some rows and bytes, and for what a writer may leave after them.
    Fields reserve(int rows, long room) {
        spans = spans.length < rows ? new long[rows] : spans;
        if (bytes.length < room + 2 * Texts.SLACK) {
            if (room > Texts.LONGEST) {
                throw new LimitException("one batch of a column may take 1 GiB as CSV");
            }
            bytes = new byte[(int) (room + room / 8) + 2 * Texts.SLACK];
        }
        return this;
    }
}
