package io.broadhead.io.text;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.source.Scan;
import io.broadhead.io.bytes.PageBuffer;

/// The whole records that end within one chunk of a text.
public final class TextBlock<R extends Records> {
    /// How many bytes can be read before the first record and after the last.
    public static final int MARGIN = Long.SIZE;

    private final R records;
    final PageBuffer buffer;
    byte[] text = {};
    int from;
    int to;
    long offset;
    long firstRow;
    int rows;

    TextBlock(R records, MemoryBudget memory) {
        this.records = records;
        this.buffer = new PageBuffer(memory);
    }

    public R records() {
        return records;
    }

    public byte[] text() {
        return text;
    }

    public int from() {
        return from;
    }

    public int to() {
        return to;
    }

    /// Where an index of [#text] lies in the whole text.
    public long offsetOf(int index) {
        return offset + index - from;
    }

    public Scan.Morsel morsel() {
        return new Scan.Morsel(firstRow, rows);
    }
}
