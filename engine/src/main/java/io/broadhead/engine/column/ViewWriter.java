package io.broadhead.engine.column;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import io.broadhead.engine.memory.Block;
import io.broadhead.engine.memory.MemoryBudget;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// Writes strings as views, and the long ones into text buffers.
final class ViewWriter {
    private static final int FIRST_TEXT_BYTES = 4 << 10;
    private static final int MOST_GUESSED_BYTES = 1 << 20;
    private static final int MOST_TEXT_BYTES = 8 << 20;

    /// By a string's length, which bits of its view's second half it fills. A long string has none.
    private static final long[] SECOND_HALF = LongStream.rangeClosed(0, Layout.INLINE_BYTES + 1)
            .map(length -> length <= Integer.BYTES || length > Layout.INLINE_BYTES
                    ? 0
                    : -1L >>> (Byte.SIZE * (Layout.INLINE_BYTES - length)))
            .toArray();

    private final MemoryBudget memory;
    private final List<MemorySegment> text = new ArrayList<>();
    private @Nullable Block open;
    private int end;
    private int room;
    private long[] words = {};

    ViewWriter(MemoryBudget memory) {
        this.memory = memory;
    }

    /// Writes the strings in the first `count` spans from the start of `views` on.
    void write(byte[] bytes, long[] spans, int count, MemorySegment views) {
        if (writePrefixed(bytes, spans, count, views)) {
            return;
        }
        int longest = 0;
        for (int i = 0; i < count; i++) {
            int offset = Vec.offset(spans[i]);
            int length = Vec.length(spans[i]);
            long first;
            long second;
            if (offset <= bytes.length - Layout.INLINE_BYTES) {
                first = ByteRanges.word(bytes, offset) & ~(-1L << (Byte.SIZE * Math.min(length, Integer.BYTES)));
                second = ByteRanges.word(bytes, offset + Integer.BYTES)
                        & SECOND_HALF[Math.min(length, Layout.INLINE_BYTES + 1)];
            } else {
                first = ByteRanges.word(bytes, offset, Math.min(length, Integer.BYTES));
                second = ByteRanges.word(bytes, offset + Integer.BYTES, length - Integer.BYTES);
            }
            views.set(JAVA_LONG_UNALIGNED, 16L * i, first << 32 | length);
            views.set(JAVA_LONG_UNALIGNED, 16L * i + 8, second);
            longest = Math.max(longest, length);
        }
        if (longest > Layout.INLINE_BYTES) {
            storeLong(bytes, spans, count, views);
        }
    }

    /// Strings that lie end to end, each after its length, as in Parquet, are copied in one piece with those lengths.
    /// It writes nothing and gives false if they lie otherwise, or if few of those bytes are of long strings.
    private boolean writePrefixed(byte[] bytes, long[] spans, int count, MemorySegment views) {
        if (count < 2 || Vec.offset(spans[1]) != Vec.offset(spans[0]) + Vec.length(spans[0]) + Integer.BYTES) {
            return false;
        }
        int start = Vec.offset(spans[0]) - Integer.BYTES;
        int size = Vec.offset(spans[count - 1]) + Vec.length(spans[count - 1]) - start;
        if (start < 0 || size < 0 || size > bytes.length - start - Layout.INLINE_BYTES) {
            return false;
        }
        boolean fits = size <= room;
        long shift = ((long) ((fits ? end : 0) - start) << 32) + text.size() + (fits || open == null ? 0 : 1);
        words = words.length < 2 * count ? new long[2 * count] : words;
        long[] out = words;
        int longBytes = 0;
        for (int i = 0, next = start; i < count; i++) {
            int offset = Vec.offset(spans[i]);
            int length = Vec.length(spans[i]);
            if (offset != next + Integer.BYTES || offset + length > start + size) {
                return false;
            }
            long first = ByteRanges.word(bytes, next);
            if ((int) first != length) {
                return false;
            }
            if (length > Layout.INLINE_BYTES) {
                out[2 * i] = first;
                out[2 * i + 1] = shift + ((long) offset << 32);
                longBytes += length;
            } else {
                out[2 * i] = first & (-1L >>> (Byte.SIZE * Math.max(0, Integer.BYTES - length)));
                out[2 * i + 1] = ByteRanges.word(bytes, offset + Integer.BYTES) & SECOND_HALF[length];
            }
            next = offset + length;
        }
        if (longBytes > 0 && longBytes < size / 2) {
            return false;
        }
        if (longBytes > 0) {
            room = (fits ? room : startBuffer(size, 0)) - size;
            store(bytes, start, size);
        }
        MemorySegment.copy(out, 0, views, JAVA_LONG_UNALIGNED, 0, 2 * count);
        return true;
    }

    /// Strings that follow one another in `bytes` are copied as one run.
    private void storeLong(byte[] bytes, long[] spans, int count, MemorySegment views) {

        int runStart = 0;
        int run = 0;
        for (int i = 0; i < count; i++) {
            int offset = Vec.offset(spans[i]);
            int length = Vec.length(spans[i]);
            if (length <= Layout.INLINE_BYTES) {
                continue;
            }
            if (offset != runStart + run || length > room) {
                store(bytes, runStart, run);
                runStart = offset;
                run = 0;
                room = length > room ? startBuffer(length, expectedBytes(spans, i, count, views)) : room;
            }
            views.set(JAVA_LONG_UNALIGNED, 16L * i + 8, (long) (end + run) << 32 | text.size());
            run += length;
            room -= length;
        }
        store(bytes, runStart, run);
    }

    private void store(byte[] bytes, int offset, int length) {
        if (open != null) {
            MemorySegment.copy(bytes, offset, open.segment(), JAVA_BYTE, end, length);
            end += length;
        }
    }

    /// The long strings of a batch from a row on, and of as many more like it as there are views for.
    private static long expectedBytes(long[] spans, int from, int count, MemorySegment views) {
        long bytes = 0;
        for (int i = from; i < count; i++) {
            bytes += Vec.length(spans[i]) > Layout.INLINE_BYTES ? Vec.length(spans[i]) : 0;
        }
        return Math.min(
                Math.min(bytes, MOST_GUESSED_BYTES) * (views.byteSize() / Layout.VIEW.bytes(1)) / count,
                MOST_GUESSED_BYTES);
    }

    /// Gives the new buffer's room, which is at least `length`.
    private int startBuffer(int length, long expected) {
        int size = Math.max(length, Math.clamp(Math.max(2L * end, expected), FIRST_TEXT_BYTES, MOST_TEXT_BYTES));
        closeBuffer();
        open = memory.allocate(size);
        return size;
    }

    private void closeBuffer() {
        if (open != null) {
            text.add(open.share(end));
            end = 0;
        }
    }

    List<MemorySegment> finish() {
        closeBuffer();
        return List.copyOf(text);
    }
}
