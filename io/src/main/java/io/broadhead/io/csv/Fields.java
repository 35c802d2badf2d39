package io.broadhead.io.csv;

import io.broadhead.engine.column.Vec;
import io.broadhead.engine.text.TextBatch;
import io.broadhead.io.bytes.ByteSink;
import io.broadhead.io.bytes.LittleEndian;

/// The text of some neighbouring columns at the rows of a batch, which is joined row by row.
final class Fields {
    private final byte separator;
    private final byte[][] texts;
    private final long[][] spans;
    private int width;

    Fields(int most, byte separator) {
        this.separator = separator;
        this.texts = new byte[most][];
        this.spans = new long[most][];
    }

    void clear() {
        width = 0;
    }

    void add(TextBatch column) {
        texts[width] = column.bytes();
        spans[width++] = column.spans();
    }

    /// Appends each row as a line.
    void writeLines(int rows, boolean crlf, ByteSink out) {
        int at = out.claim(size(rows) + (crlf ? rows : 0));
        byte[] bytes = out.array();
        for (int row = 0; row < rows; row++) {
            at = join(row, bytes, at);
            if (crlf) {
                bytes[at++] = '\r';
            }
            bytes[at++] = '\n';
        }
    }

    /// Makes each row one field of `out`.
    TextBatch merge(int rows, TextBatch out) {
        byte[] bytes = out.reserve(rows, size(rows)).bytes();
        for (int row = 0, at = 0; row < rows; row++) {
            int end = join(row, bytes, at);
            out.spans()[row] = Vec.span(at, end - at);
            at = end;
        }
        return out;
    }

    /// Counts a byte after each field too.
    private long size(int rows) {
        long size = (long) rows * width;
        for (int column = 0; column < width; column++) {
            long[] fields = spans[column];
            for (int row = 0; row < rows; row++) {
                size += Vec.length(fields[row]);
            }
        }
        return size;
    }

    /// Writes a row's fields with separators between them, and gives where they end.
    private int join(int row, byte[] out, int start) {
        int at = start;
        for (int column = 0; column < width; column++) {
            byte[] text = texts[column];
            int offset = Vec.offset(spans[column][row]);
            int length = Vec.length(spans[column][row]);
            if (length <= 2 * Long.BYTES && offset <= text.length - 2 * Long.BYTES) {
                LittleEndian.setLong(out, at, LittleEndian.getLong(text, offset));
                LittleEndian.setLong(out, at + Long.BYTES, LittleEndian.getLong(text, offset + Long.BYTES));
            } else {
                System.arraycopy(text, offset, out, at, length);
            }
            at += length;
            out[at++] = separator;
        }
        return at - 1;
    }
}
