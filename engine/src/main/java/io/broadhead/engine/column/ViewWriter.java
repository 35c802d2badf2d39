package io.broadhead.engine.column;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import io.broadhead.engine.memory.Block;
import io.broadhead.engine.memory.MemoryBudget;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// Writes strings as views, and the long ones into text buffers.
///
/// A batch's long strings mostly fill one piece of its array, as a kernel or a page of Parquet leaves them. The piece
/// is then copied whole, or not at all if its [Original] can be shared.
final class ViewWriter {
    private static final int FIRST_TEXT_BYTES = 4 << 10;
    private static final int MOST_GUESSED_BYTES = 1 << 20;
    private static final int MOST_TEXT_BYTES = 8 << 20;

    /// A smaller piece is copied, so that a few strings do not keep a large buffer alive.
    private static final int FEWEST_SHARED_BYTES = 4 << 10;

    /// By a string's length, which bits of a word of text its prefix takes, and then which the rest of its view does.
    private static final long[] INLINE_BITS = IntStream.range(0, 16)
            .mapToObj(length -> LongStream.of(
                    ByteRanges.lowBytes(Math.min(length, Integer.BYTES)),
                    ByteRanges.lowBytes(length > Layout.INLINE_BYTES ? 0 : length - Integer.BYTES)))
            .flatMapToLong(pair -> pair)
            .toArray();

    private final MemoryBudget memory;
    private final boolean shares;

    /// The buffers that views point into, with a stand-in for the open one.
    private final List<MemorySegment> text = new ArrayList<>();

    private @Nullable Block open;
    private int openIndex;
    private int end;
    private int room;

    /// Unless it `shares`, all text is copied.
    ViewWriter(MemoryBudget memory, boolean shares) {
        this.memory = memory;
        this.shares = shares;
    }

    /// Writes a vector's first `count` strings from the start of `views` on.
    void write(Vec vec, int count, MemorySegment views) {
        byte[] bytes = vec.bytes();
        long[] spans = vec.withSpans(count).longs();
        int first = writeShort(bytes, spans, count, views);
        if (first == count) {
            return;
        }
        int last = count - 1;
        while (Vec.length(spans[last]) <= Layout.INLINE_BYTES) {
            last--;
        }
        int start = Vec.offset(spans[first]);
        int size = Vec.offset(spans[last]) + Vec.length(spans[last]) - start;
        Original original = shares && canShare(vec.original(), start, size) ? vec.original() : null;
        long place = original != null
                ? place(indexOf(original.buffer()), original.offset() + start - original.start())
                : size <= room ? place(openIndex, end) : place(text.size(), 0);
        long longBytes = writeAll(bytes, spans, first, count, start, size, place, views);
        if (longBytes < 0 || longBytes < size / 2) {
            storeEach(bytes, spans, first, count, views);
        } else if (original == null) {
            room = (size <= room ? room : startBuffer(size, expectedBytes(size, count, views))) - size;
            store(bytes, start, size);
        } else if (indexOf(original.buffer()) == text.size()) {
            text.add(original.buffer());
        }
    }

    private static boolean canShare(@Nullable Original original, int start, int size) {
        return original != null
                && size >= FEWEST_SHARED_BYTES
                && start >= original.start()
                && start + size <= original.end()
                && original.buffer().byteSize() <= MOST_TEXT_BYTES;
    }

    /// The index that a shared buffer has, or would get. Equal segments may differ in size, so only the same will do.
    @SuppressWarnings({"ReferenceEquality", "MemorySegmentReferenceEquality"})
    private int indexOf(MemorySegment buffer) {
        int index = 0;
        while (index < text.size() && text.get(index) != buffer) {
            index++;
        }
        return index;
    }

    /// The second half of a long string's view.
    private static long place(int buffer, int offset) {
        return (long) offset << Integer.SIZE | buffer;
    }

    /// Writes the views up to the first long string, and gives its row.
    private static int writeShort(byte[] bytes, long[] spans, int count, MemorySegment views) {
        for (int i = 0; i < count; i++) {
            int length = Vec.length(spans[i]);
            if (length > Layout.INLINE_BYTES) {
                return i;
            }
            writeView(bytes, Vec.offset(spans[i]), length, 0, views, i);
        }
        return count;
    }

    /// Writes the views as if `size` bytes from `start` lay at a `place`. It gives the bytes of the long strings, or
    /// -1 if one lies outside those.
    private static long writeAll(
            byte[] bytes, long[] spans, int first, int count, int start, int size, long place, MemorySegment views) {
        long longBytes = 0;
        int outside = 0;
        int row = first;
        // Many columns have no short string, and so need no masks.
        for (; row < count && Vec.length(spans[row]) > Layout.INLINE_BYTES; row++) {
            int length = Vec.length(spans[row]);
            int distance = Vec.offset(spans[row]) - start;
            set(views, row, length, ByteRanges.word(bytes, start + distance), place + place(0, distance));
            outside |= distance | (size - distance - length);
            longBytes += length;
        }
        for (; row < count; row++) {
            int length = Vec.length(spans[row]);
            int distance = Vec.offset(spans[row]) - start;
            int isLong = Layout.longMask(length);
            writeView(bytes, start + distance, length, (place + place(0, distance)) & isLong, views, row);
            outside |= (distance | (size - distance - length)) & isLong;
            longBytes += length & isLong;
        }
        return outside < 0 || size < 0 ? -1 : longBytes;
    }

    /// `place` is 0 for a short string.
    private static void writeView(byte[] bytes, int offset, int length, long place, MemorySegment views, int row) {
        long prefix;
        long rest;
        if (offset <= bytes.length - Layout.INLINE_BYTES) {
            prefix = ByteRanges.word(bytes, offset);
            rest = ByteRanges.word(bytes, offset + Integer.BYTES);
        } else {
            prefix = ByteRanges.word(bytes, offset, length);
            rest = ByteRanges.word(bytes, offset + Integer.BYTES, length - Integer.BYTES);
        }
        // The mask only shows the JIT that the index needs no check.
        int bits = (2 * Math.min(length, 15)) & 30;
        set(views, row, length, prefix & INLINE_BITS[bits], (rest & INLINE_BITS[bits + 1]) | place);
    }

    private static void set(MemorySegment views, int row, int length, long prefix, long secondHalf) {
        views.set(JAVA_LONG_UNALIGNED, 16L * row, prefix << Integer.SIZE | length);
        views.set(JAVA_LONG_UNALIGNED, 16L * row + 8, secondHalf);
    }

    /// Copies only the long strings, and points their views at them. Those that follow one another go as one run.
    private void storeEach(byte[] bytes, long[] spans, int first, int count, MemorySegment views) {
        int runStart = 0;
        int run = 0;
        for (int i = first; i < count; i++) {
            int offset = Vec.offset(spans[i]);
            int length = Vec.length(spans[i]);
            if (length <= Layout.INLINE_BYTES) {
                continue;
            }
            if (offset != runStart + run || length > room) {
                store(bytes, runStart, run);
                runStart = offset;
                run = 0;
                room = length > room
                        ? startBuffer(length, expectedBytes(longBytes(spans, i, count), count, views))
                        : room;
            }
            views.set(JAVA_LONG_UNALIGNED, 16L * i + 8, place(openIndex, end + run));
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

    private static long longBytes(long[] spans, int from, int count) {
        long bytes = 0;
        for (int i = from; i < count; i++) {
            bytes += Vec.length(spans[i]) & Layout.longMask(Vec.length(spans[i]));
        }
        return bytes;
    }

    /// The text of a batch, and of as many more like it as there are views for.
    private static long expectedBytes(long bytes, int count, MemorySegment views) {
        return Math.min(
                Math.min(bytes, MOST_GUESSED_BYTES) * (views.byteSize() / Layout.VIEW.bytes(1)) / count,
                MOST_GUESSED_BYTES);
    }

    /// Gives the new buffer's room, which is at least `length`.
    private int startBuffer(int length, long expected) {
        int size = Math.max(length, Math.clamp(Math.max(2L * end, expected), FIRST_TEXT_BYTES, MOST_TEXT_BYTES));
        closeBuffer();
        open = memory.allocate(size);
        openIndex = text.size();
        text.add(MemorySegment.NULL);
        return size;
    }

    private void closeBuffer() {
        if (open != null) {
            text.set(openIndex, open.share(end));
            end = 0;
        }
    }

    List<MemorySegment> finish() {
        closeBuffer();
        return List.copyOf(text);
    }
}
