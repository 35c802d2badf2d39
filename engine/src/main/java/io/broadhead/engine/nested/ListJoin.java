package io.broadhead.engine.nested;

import io.broadhead.engine.column.ByteRanges;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.text.TextBatch;
import io.broadhead.expr.DataType;

/// Joins the strings of each list. Each is written with the separator after it, and a row then takes back its last.
final class ListJoin implements VectorBody {
    private final boolean ignoresNulls;
    private final LoadedLists lists = new LoadedLists(DataType.STRING);
    private final TextBatch joined = new TextBatch();

    ListJoin(boolean ignoresNulls) {
        this.ignoresNulls = ignoresNulls;
    }

    @Override
    public void apply(Vec[] arguments, int count, Vec out, Failures failures) {
        Vec separators = arguments[1].withSpans(count);
        int at = 0;
        for (lists.start(arguments[0], count); lists.next(); ) {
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
        return lists.heapBytes() + joined.heapBytes();
    }
}
