package io.broadhead.engine.text;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.body.Texts;
import java.util.Arrays;

/// The text that one column's rows in a batch are written as, as spans of an array. It is reused by one thread.
public final class TextBatch {
    private byte[] bytes = {};
    private long[] spans = {};

    public byte[] bytes() {
        return bytes;
    }

    public long[] spans() {
        return spans;
    }

    /// Stands for text that lies elsewhere. Such a batch must not be written to.
    public TextBatch borrow(byte[] text, long[] rows) {
        bytes = text;
        spans = rows;
        return this;
    }

    /// Makes room for some rows and bytes.
    public TextBatch reserve(int rows, long room) {
        spans = spans.length < rows ? new long[rows] : spans;
        var _ = room(room);
        return this;
    }

    /// The array, with what it held, and with room for `size` bytes and for what a writer may leave after them.
    public byte[] room(long size) {
        if (bytes.length < size + 2 * Texts.SLACK) {
            grow(size);
        }
        return bytes;
    }

    /// Sets a row to a copy of some text, which goes to `at`, and gives where that ends.
    public int put(int row, byte[] text, int at) {
        spans[row] = Vec.span(at, text.length);
        return Texts.copy(text, 0, text.length, room((long) at + text.length), at);
    }

    /// Where the text of the first `count` rows ends.
    public int end(int count) {
        int end = 0;
        for (int row = 0; row < count; row++) {
            end = Math.max(end, Vec.offset(spans[row]) + Vec.length(spans[row]));
        }
        return end;
    }

    private void grow(long size) {
        if (size > Texts.LONGEST) {
            throw new LimitException("one batch of a column may take 1 GiB as text");
        }
        bytes = Arrays.copyOf(bytes, (int) (size + size / 4) + 2 * Texts.SLACK);
    }

    public long heapBytes() {
        return bytes.length + (long) Long.BYTES * spans.length;
    }
}
