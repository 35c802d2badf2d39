package io.broadhead.io.ipc;

import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Loads;
import io.broadhead.engine.column.Vec;
import io.broadhead.io.bytes.LittleEndian;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.bytes.Utf8Check;
import io.broadhead.io.rows.Validation;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/// Loads the strings or binaries of one Arrow array. Consecutive rows are copied in one piece.
final class StringReader implements ArrayReader.Loader {
    private static final int VIEW_BYTES = 16;
    private static final String OUTSIDE = "a string lies outside its buffer";

    private final Storage storage;
    private final BodyBuffers buffers;
    private final int textBuffers;
    private int[] narrowBounds = {};
    private long[] bounds = {};

    StringReader(StoredBatch.Array array, BodyBuffers buffers) {
        this.storage = array.field().storage();
        this.buffers = buffers;
        this.textBuffers = array.buffers().size() - 2;
    }

    @Override
    public void load(int start, int @Nullable [] rows, int count, Vec out) {
        out.clearText();
        if (!(storage instanceof Storage.Offsets(int width))) {
            loadViews(start, rows, count, out);
        } else if (rows != null || count == 0) {
            for (int i = 0; i < count; i++) {
                long row = ArrayReader.row(start, rows, i);
                long from = buffers.integer(1, row, width);
                out.longs()[i] =
                        out.isNull(i) ? 0 : copy(buffers.get(2), from, buffers.integer(1, row + 1, width) - from, out);
            }
        } else if (loadRun(start, count, width, out)) {
            return;
        }
        Validation.check(out, count);
    }

    /// Says whether the text is all ASCII, and so valid however it is cut.
    private boolean loadRun(int start, int count, int width, Vec out) {
        long[] ends = loadBounds(start, count, width);
        long all = copy(buffers.get(2), ends[0], ends[count] - ends[0], out);
        long shift = Vec.offset(all) - ends[0];
        long[] spans = out.longs();
        long signs = 0;
        for (int i = 0; i < count; i++) {
            long length = ends[i + 1] - ends[i];
            signs |= length | ends[i + 1];
            spans[i] = (ends[i] + shift) << Integer.SIZE | length;
        }
        Unreadable.check(signs >= 0, OUTSIDE);
        if (out.validity() instanceof byte[] valid) {
            for (int i = 0; i < count; i++) {
                spans[i] &= -valid[i];
            }
        }
        return Utf8Check.isAscii(out.bytes(), Vec.offset(all), Vec.length(all));
    }

    /// Where each row starts, and then where the last ends.
    private long[] loadBounds(int start, int count, int width) {
        if (bounds.length <= count) {
            bounds = new long[count + 1];
            narrowBounds = new int[count];
        }
        bounds[count] = buffers.integer(1, (long) start + count, width);
        if (width == Long.BYTES) {
            Loads.longs(buffers.get(1), start, buffers.listed(1, null, count), count, bounds);
            return bounds;
        }
        Loads.ints(buffers.get(1), start, buffers.listed(1, null, count), count, narrowBounds);
        for (int i = 0; i < count; i++) {
            bounds[i] = narrowBounds[i];
        }
        return bounds;
    }

    /// The views themselves go first into the text, since short strings lie within them.
    private void loadViews(int start, int @Nullable [] rows, int count, Vec out) {
        MemorySegment views = buffers.get(1);
        if (rows == null) {
            var _ = copy(views, (long) VIEW_BYTES * start, (long) VIEW_BYTES * count, out);
        }
        for (int i = 0; rows != null && i < count; i++) {
            var _ = copy(views, VIEW_BYTES * ((long) start + rows[i]), VIEW_BYTES, out);
        }
        for (int i = 0; i < count; i++) {
            out.longs()[i] = out.isNull(i) ? 0 : follow(VIEW_BYTES * i, out);
        }
    }

    private long follow(int view, Vec out) {
        int length = LittleEndian.getInt(out.bytes(), view);
        if (length >= 0 && length <= Layout.INLINE_BYTES) {
            return Vec.span(view + 4, length);
        }
        int buffer = LittleEndian.getInt(out.bytes(), view + 8);
        if (buffer < 0 || buffer >= textBuffers) {
            throw Unreadable.damaged("a string lies in no buffer");
        }
        return copy(buffers.get(2 + buffer), LittleEndian.getInt(out.bytes(), view + 12), length, out);
    }

    private static long copy(MemorySegment text, long from, long length, Vec out) {
        if (from < 0 || length < 0 || length > text.byteSize() - from) {
            throw Unreadable.damaged(OUTSIDE);
        }
        int offset = out.claimText(length);
        BodyBuffers.copy(text, from, out.bytes(), offset, (int) length);
        return Vec.span(offset, (int) length);
    }
}
