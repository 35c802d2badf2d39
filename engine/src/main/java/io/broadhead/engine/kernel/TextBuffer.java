package io.broadhead.engine.kernel;

import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.body.Texts;
import java.util.Arrays;

/// Where generated loops put one batch's strings. When it grows, what it holds keeps its offsets.
final class TextBuffer {
    private static final int MOST_BYTES = Integer.MAX_VALUE - 2 * Texts.SLACK;

    private final MemoryBudget memory;
    private byte[] bytes = new byte[Texts.SLACK];
    private long[] spans = {};
    private int end;

    TextBuffer(MemoryBudget memory) {
        this.memory = memory;
    }

    void clear() {
        end = 0;
    }

    /// Starts a batch of results, whose spans [#store] puts in this array.
    void clear(long[] rowSpans) {
        spans = rowSpans;
        clear();
    }

    byte[] bytes() {
        return bytes;
    }

    /// Makes room for a writer, and gives the offset at which it starts.
    int begin(long room) {
        if (room > bytes.length - Texts.SLACK - end) {
            grow(room);
        }
        return end;
    }

    /// Keeps what was written up to `newEnd`, and gives its span.
    long commit(int newEnd) {
        long span = Vec.span(end, newEnd - end);
        end = newEnd;
        return span;
    }

    /// Makes a string a row's result. One that was written here is not copied.
    @SuppressWarnings("ReferenceEquality")
    void store(int row, byte[] source, int offset, int length) {
        if (source == bytes) {
            spans[row] = Vec.span(offset, length);
        } else {
            int at = begin(length);
            spans[row] = commit(Texts.copy(source, offset, length, bytes, at));
        }
    }

    private void grow(long room) {
        if (room > MOST_BYTES - end) {
            throw new LimitException("one batch may hold 2 GiB of text");
        }
        int size = Math.clamp(2L * bytes.length, end + (int) room, MOST_BYTES) + Texts.SLACK;
        memory.reserve(size - bytes.length);
        bytes = Arrays.copyOf(bytes, size);
    }
}
