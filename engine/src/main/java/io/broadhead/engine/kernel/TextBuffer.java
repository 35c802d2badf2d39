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

    /// The array into which the results point: the one that all have lain in so far, or else [#bytes].
    private byte[] results = bytes;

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

    /// Makes a string the result of the next row. While all lie in one array, as the parts of an argument do, none is
    /// copied.
    @SuppressWarnings("ReferenceEquality")
    void store(int row, byte[] source, int offset, int length) {
        spans[row] = source == results ? Vec.span(offset, length) : admit(row, source, offset, length);
    }

    @SuppressWarnings("ReferenceEquality")
    private long admit(int row, byte[] source, int offset, int length) {
        if (row == 0) {
            results = source;
            return Vec.span(offset, length);
        }
        if (results != bytes) {
            byte[] borrowed = results;
            results = bytes;
            for (int i = 0; i < row; i++) {
                spans[i] = copy(borrowed, Vec.offset(spans[i]), Vec.length(spans[i]));
            }
        }
        return source == bytes ? Vec.span(offset, length) : copy(source, offset, length);
    }

    private long copy(byte[] source, int offset, int length) {
        int at = begin(length);
        return commit(Texts.copy(source, offset, length, bytes, at));
    }

    /// The array into which the stored spans point.
    byte[] results() {
        return results;
    }

    @SuppressWarnings("ReferenceEquality")
    private void grow(long room) {
        if (room > MOST_BYTES - end) {
            throw new LimitException("one batch may hold 2 GiB of text");
        }
        int size = Math.clamp(2L * bytes.length, end + (int) room, MOST_BYTES) + Texts.SLACK;
        memory.reserve(size - bytes.length);
        byte[] grown = Arrays.copyOf(bytes, size);
        results = results == bytes ? grown : results;
        bytes = grown;
    }
}
