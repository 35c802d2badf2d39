package io.broadhead.engine.column;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Loads string views into a [Vec]. They are copied whole, so that a short string needs no further work,
/// and the long ones follow. Each pass does little for a row, so that the cache misses of scattered rows
/// overlap.
final class ViewLoader {
    private static final int VIEW_BYTES = 16;

    private ViewLoader() {}

    /// Reads the rows `start + rows[i]`, or `start + i` if `rows` is null.
    static void load(
            MemorySegment views, List<MemorySegment> text, long start, int @Nullable [] rows, int count, Vec out) {
        out.clearText();
        // The spare view lets the last string be read a word at a time.
        var _ = out.claimText(VIEW_BYTES * (count + 1L));
        if (rows == null) {
            MemorySegment.copy(views, JAVA_BYTE, VIEW_BYTES * start, out.bytes(), 0, VIEW_BYTES * count);
        } else {
            gather(views, start, rows, count, out.bytes());
        }
        long longBytes = pointIntoViews(out.bytes(), count, out.longs());
        if (longBytes > 0) {
            int first = out.claimText(longBytes);
            if (rows != null) {
                touchLong(text, count, first, out);
            }
            copyLong(text, count, first, out);
        }
    }

    private static void gather(MemorySegment views, long start, int[] rows, int count, byte[] out) {
        for (int i = 0; i < count; i++) {
            long view = VIEW_BYTES * (start + rows[i]);
            ByteRanges.setWord(out, VIEW_BYTES * i, views.get(JAVA_LONG_UNALIGNED, view));
            ByteRanges.setWord(out, VIEW_BYTES * i + Long.BYTES, views.get(JAVA_LONG_UNALIGNED, view + Long.BYTES));
        }
    }

    /// Sets the spans as if all strings were short, and gives the bytes of those that are not.
    private static long pointIntoViews(byte[] views, int count, long[] spans) {
        long longBytes = 0;
        for (int i = 0; i < count; i++) {
            int length = (int) ByteRanges.word(views, VIEW_BYTES * i);
            spans[i] = Vec.span(VIEW_BYTES * i + Integer.BYTES, length);
            longBytes += length & ((Layout.INLINE_BYTES - length) >> 31);
        }
        return longBytes;
    }

    /// Brings each long string into the cache by copying its last byte.
    private static void touchLong(List<MemorySegment> text, int count, int first, Vec out) {
        byte[] bytes = out.bytes();
        long[] spans = out.longs();
        for (int i = 0, at = first; i < count; i++) {
            int length = Vec.length(spans[i]);
            if (length > Layout.INLINE_BYTES) {
                long place = ByteRanges.word(bytes, VIEW_BYTES * i + Long.BYTES);
                at += length;
                bytes[at - 1] = text.get((int) place).get(JAVA_BYTE, (place >>> 32) + length - 1);
            }
        }
    }

    /// Strings that follow one another in a buffer are copied as one run.
    private static void copyLong(List<MemorySegment> text, int count, int first, Vec out) {
        byte[] bytes = out.bytes();
        long[] spans = out.longs();
        long runPlace = 0;
        int runStart = first;
        int at = first;
        for (int i = 0; i < count; i++) {
            int length = Vec.length(spans[i]);
            if (length > Layout.INLINE_BYTES) {
                long place = ByteRanges.word(bytes, VIEW_BYTES * i + Long.BYTES);
                if (place != runPlace + ((long) (at - runStart) << 32)) {
                    copyRun(text, runPlace, bytes, runStart, at);
                    runPlace = place;
                    runStart = at;
                }
                spans[i] = Vec.span(at, length);
                at += length;
            }
        }
        copyRun(text, runPlace, bytes, runStart, at);
    }

    /// `place` is the second half of a view: an offset above a buffer's index.
    private static void copyRun(List<MemorySegment> text, long place, byte[] out, int from, int to) {
        MemorySegment.copy(text.get((int) place), JAVA_BYTE, place >>> 32, out, from, to - from);
    }
}
