package io.broadhead.engine.nested;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import io.broadhead.engine.column.ByteRanges;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.text.TextBatch;
import io.broadhead.expr.DataType;
import java.lang.foreign.MemorySegment;

/// Joins the strings of each list. Each is written with the separator after it, and a row then takes back its last.
final class ListJoin implements VectorBody {
    private final boolean ignoresNulls;
    private final LoadedLists lists = new LoadedLists(DataType.STRING);
    private final TextBatch joined = new TextBatch();
    private final ValueOrder between = new ValueOrder(DataType.STRING);
    private int[] ends = {};

    ListJoin(boolean ignoresNulls) {
        this.ignoresNulls = ignoresNulls;
    }

    @Override
    public void apply(Vec[] arguments, int count, Vec out, Failures failures) {
        Vec separators = arguments[1].withSpans(count);
        boolean oneWord = between.load(separators, count).isUniform()
                && Vec.length(separators.longs()[0]) <= Long.BYTES;
        int at = 0;
        for (lists.start(arguments[0], count); lists.next(); ) {
            if (oneWord
                    && lists.stored() instanceof MemorySegment views
                    && joinShort(views, separators, at, out.longs())) {
                at = ends[lists.size()];
                continue;
            }
            Vec pieces = lists.elements().withSpans(lists.size());
            byte[] text = joined.room(at + room(pieces, separators.longs()));
            at = join(pieces, separators, text, at, out.longs());
            int[] present = lists.presentStarts();
            for (int row = lists.firstRow(); !ignoresNulls && row < lists.endRow(); row++) {
                if (present[row + 1] - present[row] < lists.end(row) - lists.start(row)) {
                    out.setNull(row);
                }
            }
        }
        out.borrowText(joined.bytes());
    }

    /// Takes the strings out of their views, in one loop over all the lists. It gives up at one that lies elsewhere.
    private boolean joinShort(MemorySegment views, Vec separators, int from, long[] spans) {
        int size = lists.size();
        int gap = Vec.length(separators.longs()[0]);
        long separator =
                ByteRanges.word(separators.bytes(), Vec.offset(separators.longs()[0]), gap);
        ends = ends.length <= size ? new int[size + size / 16 + 1] : ends;
        int[] after = ends;
        byte[] text = joined.room(from + (long) size * (Layout.INLINE_BYTES + gap));
        after[0] = from;
        for (int i = 0, at = from; i < size; i++) {
            int length = views.get(JAVA_INT_UNALIGNED, 16L * i);
            if (length > Layout.INLINE_BYTES) {
                return false;
            }
            ByteRanges.setWord(text, at, views.get(JAVA_LONG_UNALIGNED, 16L * i + 4));
            ByteRanges.setWord(text, at + 4, views.get(JAVA_LONG_UNALIGNED, 16L * i + 8));
            ByteRanges.setWord(text, at + length, separator);
            at += length + gap;
            after[i + 1] = at;
        }
        int[] starts = lists.starts();
        for (int row = lists.firstRow(), endRow = lists.endRow(), start = from; row < endRow; row++) {
            int end = after[starts[row + 1]];
            spans[row] = Vec.span(start, Math.max(end - start - gap, 0));
            start = end;
        }
        return true;
    }

    private long room(Vec pieces, long[] separators) {
        long room = 0;
        long[] parts = pieces.longs();
        for (int i = 0, size = lists.size(); i < size; i++) {
            room += Vec.length(parts[i]);
        }
        int[] starts = lists.starts();
        for (int row = lists.firstRow(), end = lists.endRow(); row < end; row++) {
            room += (long) Vec.length(separators[row]) * (starts[row + 1] - starts[row]);
        }
        return room;
    }

    private int join(Vec pieces, Vec separators, byte[] text, int from, long[] spans) {
        int[] starts = lists.starts();
        byte[] bytes = pieces.bytes();
        long[] parts = pieces.longs();
        byte[] valid = pieces.validity();
        byte[] between = separators.bytes();
        int at = from;
        for (int row = lists.firstRow(), endRow = lists.endRow(); row < endRow; row++) {
            int offset = Vec.offset(separators.longs()[row]);
            int length = Vec.length(separators.longs()[row]);
            int start = at;
            for (int i = starts[row], end = starts[row + 1]; i < end; i++) {
                at = ByteRanges.copy(bytes, Vec.offset(parts[i]), Vec.length(parts[i]), text, at);
                at = ByteRanges.copy(between, offset, valid == null ? length : length * valid[i], text, at);
            }
            at = Math.max(at - length, start);
            spans[row] = Vec.span(start, at - start);
        }
        return at;
    }

    @Override
    public long heapBytes() {
        return lists.heapBytes() + joined.heapBytes() + (long) Integer.BYTES * ends.length;
    }
}
