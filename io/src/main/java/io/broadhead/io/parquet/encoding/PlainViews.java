package io.broadhead.io.parquet.encoding;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.io.bytes.ByteCursor;
import io.broadhead.io.bytes.LittleEndian;
import io.broadhead.io.bytes.PageBuffer;
import io.broadhead.io.bytes.Utf8Check;
import io.broadhead.io.rows.Validation;
import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;

/// Makes views of the plain strings of a page that lies off the heap, so that the page itself can be a column's text.
///
/// The page passes through a short window on the heap. That fetches it in order, and leaves the loops only arrays that
/// are in the cache.
public final class PlainViews {
    private static final int WINDOW_BYTES = 16 << 10;

    /// By a short string's length, the bits that it fills in each half of its view.
    private static final long[] FIRST_HALF = halves(Integer.BYTES);

    private static final long[] SECOND_HALF = halves(-Integer.BYTES);

    private final MemorySegment page;
    private final long place;
    private final boolean text;
    private final PageBuffer room;
    private byte[] window;

    // The window holds `held` bytes from `start` in the page, and the next string's length is at `next` in it.
    private int start;
    private int held;
    private int next;
    private int longBytes;

    /// @param page the values alone
    /// @param place the second half of a view that points at their start
    /// @param text whether they must be UTF-8
    public PlainViews(MemorySegment page, long place, boolean text, PageBuffer room) {
        this.page = page;
        this.place = place;
        this.text = text;
        this.room = room;
        this.window = room.take(0);
    }

    private static long[] halves(int bytesBefore) {
        return IntStream.range(0, 16)
                .map(length -> Math.clamp(length + bytesBefore, 0, Long.BYTES))
                .mapToLong(bytes -> bytes == 0 ? 0 : -1L >>> (Long.SIZE - Byte.SIZE * bytes))
                .toArray();
    }

    /// Writes the next `count` views, as two words each.
    public void read(int count, long[] views) {
        for (int done = 0; done < count; ) {
            int from = next;
            done = readWindow(done, count, views);
            if (text && !Utf8Check.isValid(window, from, next - from)) {
                throw Validation.misfit(DataType.STRING);
            }
            if (done < count) {
                slide();
            }
        }
    }

    /// The bytes of the strings so far that do not fit in their views.
    public int longBytes() {
        return longBytes;
    }

    /// Reads the strings that end within the window, and gives the index of the first that does not. It leaves their
    /// lengths as ASCII, so that all can be checked as one text.
    private int readWindow(int first, int count, long[] views) {
        byte[] bytes = window;
        long origin = place + ((long) (start + Integer.BYTES) << Integer.SIZE);
        int last = held - Integer.BYTES;
        int at = next;
        int outside = 0;
        int i = first;
        for (; i < count; i++) {
            long head = LittleEndian.getLong(bytes, at);
            int length = (int) head;
            if (length < 0 || length > last - at) {
                break;
            }
            if (length > Layout.INLINE_BYTES) {
                LittleEndian.setInt(bytes, at, 0);
                views[2 * i] = head;
                views[2 * i + 1] = origin + ((long) at << Integer.SIZE);
                outside += length;
            } else {
                views[2 * i] = head & FIRST_HALF[length & 15];
                views[2 * i + 1] = LittleEndian.getLong(bytes, at + Long.BYTES) & SECOND_HALF[length & 15];
            }
            at += Integer.BYTES + length;
        }
        next = at;
        longBytes += outside;
        return i;
    }

    /// Moves the window to the next string, and makes it hold at least that one.
    private void slide() {
        start += next;
        next = 0;
        long left = page.byteSize() - start;
        long length = left < Integer.BYTES ? 0 : Integer.toUnsignedLong(page.get(JAVA_INT_UNALIGNED, start));
        if (Integer.BYTES + length > left) {
            throw ByteCursor.endedEarly();
        }
        held = (int) Math.min(left, Math.max(WINDOW_BYTES, Integer.BYTES + length));
        window = room.take(held);
        MemorySegment.copy(page, JAVA_BYTE, start, window, 0, held);
    }
}
