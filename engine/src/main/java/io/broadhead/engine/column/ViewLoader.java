package io.broadhead.engine.column;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import io.broadhead.expr.body.Texts;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Loads string views into a [Vec]. They are copied whole, so that a short string needs no further work, and the long
/// ones follow.
///
/// Long strings that lie close together are copied in one piece, with what is between them. No loop for those branches
/// on a string's length, which the processor could not foresee.
final class ViewLoader {
    private static final int VIEW_BYTES = 16;

    /// Copying this many bytes between two strings costs less than starting another piece.
    private static final int MOST_GAP = 64;

    /// Where pieces have fewer rows than this, the strings count as scattered.
    private static final int FEWEST_PIECE_ROWS = 4;

    private final List<MemorySegment> text;
    private final int count;
    private final Vec out;

    private ViewLoader(List<MemorySegment> text, int count, Vec out) {
        this.text = text;
        this.count = count;
        this.out = out;
    }

    /// Reads the rows `start + rows[i]`, or `start + i` if `rows` is null.
    static void load(
            MemorySegment views, List<MemorySegment> text, long start, int @Nullable [] rows, int count, Vec out) {
        out.clearText();
        var _ = out.claimText((long) VIEW_BYTES * count);
        if (rows == null) {
            MemorySegment.copy(views, JAVA_BYTE, VIEW_BYTES * start, out.bytes(), 0, VIEW_BYTES * count);
        } else {
            gather(views, start, rows, count, out.bytes());
        }
        new ViewLoader(text, count, out).setSpans();
        // This lets the last string be read several words at a time.
        var _ = out.claimText(Texts.SLACK);
    }

    private static void gather(MemorySegment views, long start, int[] rows, int count, byte[] out) {
        for (int i = 0; i < count; i++) {
            long view = VIEW_BYTES * (start + rows[i]);
            ByteRanges.setWord(out, VIEW_BYTES * i, views.get(JAVA_LONG_UNALIGNED, view));
            ByteRanges.setWord(out, VIEW_BYTES * i + Long.BYTES, views.get(JAVA_LONG_UNALIGNED, view + Long.BYTES));
        }
    }

    private void setSpans() {
        int first = pointAtShort();
        int row = first;
        for (int pieces = 0; row < count && pieces <= 1 + (row - first) / FEWEST_PIECE_ROWS; pieces++) {
            row = copyPiece(row);
        }
        if (row < count) {
            copyScattered(row);
        }
    }

    private static int length(byte[] views, int row) {
        return (int) ByteRanges.word(views, VIEW_BYTES * row);
    }

    /// Where a long string lies: the index of its buffer, above its offset there.
    private static long place(byte[] views, int row) {
        return Long.rotateLeft(ByteRanges.word(views, VIEW_BYTES * row + Long.BYTES), Integer.SIZE);
    }

    private static int offset(long place) {
        return (int) place;
    }

    private MemorySegment buffer(long place) {
        return text.get((int) (place >>> Integer.SIZE));
    }

    /// Sets the spans up to the first long string, and gives its row.
    private int pointAtShort() {
        byte[] views = out.bytes();
        long[] spans = out.longs();
        for (int i = 0, rows = count; i < rows; i++) {
            int length = length(views, i);
            if (length > Layout.INLINE_BYTES) {
                return i;
            }
            spans[i] = Vec.span(VIEW_BYTES * i + Integer.BYTES, length);
        }
        return count;
    }

    /// Copies the piece that starts with a row's long string, and gives the first row that lies elsewhere.
    private int copyPiece(int first) {
        long origin = place(out.bytes(), first);
        int at = out.claimText(0);
        long extent = pointIntoPiece(out.bytes(), first, count, origin, at, out.longs());
        int size = Vec.length(extent);
        var _ = out.claimText(size);
        MemorySegment.copy(buffer(origin), JAVA_BYTE, offset(origin), out.bytes(), at, size);
        out.setOriginal(new Original(buffer(origin), offset(origin), at, at + size));
        return Vec.offset(extent);
    }

    /// Sets the spans for a piece that is to be copied to `at`, and gives the row at which it ends, above its size.
    private static long pointIntoPiece(byte[] views, int first, int count, long origin, int at, long[] spans) {
        int size = 0;
        int row = first;
        for (; row < count; row++) {
            int length = length(views, row);
            int isLong = Layout.longMask(length);
            long distance = (place(views, row) - origin) & isLong;
            if ((distance | ((long) size + MOST_GAP - distance)) < 0) {
                break;
            }
            size = Math.max(size, (int) distance + (length & isLong));
            int inline = VIEW_BYTES * row + Integer.BYTES;
            spans[row] = Vec.span(inline + (int) distance + ((at - inline) & isLong), length);
        }
        return Vec.span(row, size);
    }

    /// Each pass does little for a row, so that the cache misses overlap.
    private void copyScattered(int first) {
        int at = out.claimText(pointIntoViews(out.bytes(), first, count, out.longs()));
        byte[] bytes = out.bytes();
        long[] spans = out.longs();
        touchLong(first, at, bytes, spans);
        for (int i = first; i < count; i++) {
            int length = Vec.length(spans[i]);
            if (length > Layout.INLINE_BYTES) {
                long place = place(bytes, i);
                MemorySegment.copy(buffer(place), JAVA_BYTE, offset(place), bytes, at, length);
                spans[i] = Vec.span(at, length);
                at += length;
            }
        }
    }

    /// Sets the spans as if all strings were short, and gives the bytes of those that are not.
    private static long pointIntoViews(byte[] views, int first, int count, long[] spans) {
        long longBytes = 0;
        for (int i = first; i < count; i++) {
            int length = length(views, i);
            spans[i] = Vec.span(VIEW_BYTES * i + Integer.BYTES, length);
            longBytes += length & Layout.longMask(length);
        }
        return longBytes;
    }

    /// Brings each long string into the cache by copying its last byte.
    private void touchLong(int first, int start, byte[] bytes, long[] spans) {
        for (int i = first, at = start; i < count; i++) {
            int length = Vec.length(spans[i]);
            if (length > Layout.INLINE_BYTES) {
                long place = place(bytes, i);
                at += length;
                bytes[at - 1] = buffer(place).get(JAVA_BYTE, offset(place) + length - 1L);
            }
        }
    }
}
