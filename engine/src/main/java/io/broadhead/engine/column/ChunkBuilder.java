package io.broadhead.engine.column;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import io.broadhead.engine.memory.Block;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Copies vectors into the growing buffers of one chunk.
final class ChunkBuilder {
    private static final int FIRST_TEXT_BYTES = 4 << 10;
    private static final int MOST_TEXT_BYTES = 8 << 20;

    private final MemoryBudget memory;
    private final Layout layout;
    private final boolean codes;
    private int capacity;
    private int length;
    private Block values;
    private @Nullable Block validity;
    private final List<MemorySegment> text = new ArrayList<>();
    private @Nullable Block openText;
    private int textEnd;
    private byte[] marks = {};

    /// With `codes` set, it stores each vector's `ints`, whatever their type.
    ChunkBuilder(MemoryBudget memory, DataType type, boolean codes, int capacity) {
        this.memory = memory;
        this.layout = codes ? Layout.INT : Layout.of(type);
        this.codes = codes;
        this.capacity = capacity;
        this.values = memory.allocate(layout.bytes(capacity));
    }

    int length() {
        return length;
    }

    void append(Vec vec, int count) {
        if (count > capacity - length) {
            capacity = (int) Math.min(Integer.MAX_VALUE, Math.max(4L * capacity, (long) length + count));
            values = values.resize(layout.bytes(capacity), layout.bytes(length));
            validity = validity == null ? null : validity.resize(Layout.BIT.bytes(capacity), Layout.BIT.bytes(length));
        }
        appendValidity(vec.validity(), count);
        MemorySegment out = values.segment();
        int[] ints = vec.ints();
        switch (layout) {
            case BIT -> Bitmaps.pack(narrowed(ints, count), count, out, length);
            case BYTE -> MemorySegment.copy(narrowed(ints, count), 0, out, JAVA_BYTE, length, count);
            case SHORT -> {
                for (int i = 0; i < count; i++) {
                    out.set(JAVA_SHORT_UNALIGNED, 2L * length + 2L * i, (short) ints[i]);
                }
            }
            case INT -> MemorySegment.copy(ints, 0, out, JAVA_INT_UNALIGNED, 4L * length, count);
            case LONG -> MemorySegment.copy(vec.longs(), 0, out, JAVA_LONG_UNALIGNED, 8L * length, count);
            case WIDE -> appendPairs(vec.longs(), vec.highs(), count, out);
            case VIEW -> appendViews(vec.withSpans(count), count, out);
        }
        length += count;
    }

    private byte[] marks(int count) {
        marks = marks.length < count ? new byte[count] : marks;
        return marks;
    }

    private byte[] narrowed(int[] ints, int count) {
        byte[] bytes = marks(count);
        for (int i = 0; i < count; i++) {
            bytes[i] = (byte) ints[i];
        }
        return bytes;
    }

    private void appendValidity(byte @Nullable [] valid, int count) {
        if (validity == null && valid != null && Bitmaps.count(valid, count) < count) {
            validity = memory.allocate(Layout.BIT.bytes(capacity));
            validity.segment().asSlice(0, Layout.BIT.bytes(length)).fill((byte) -1);
        }
        if (validity != null) {
            if (valid == null) {
                Arrays.fill(marks(count), (byte) 1);
            }
            Bitmaps.pack(valid == null ? marks : valid, count, validity.segment(), length);
        }
    }

    private void appendPairs(long[] lows, long[] highs, int count, MemorySegment out) {
        for (int i = 0; i < count; i++) {
            out.set(JAVA_LONG_UNALIGNED, 16L * (length + i), lows[i]);
            out.set(JAVA_LONG_UNALIGNED, 16L * (length + i) + 8, highs[i]);
        }
    }

    private void appendViews(Vec vec, int count, MemorySegment out) {
        byte[] bytes = vec.bytes();
        for (int i = 0; i < count; i++) {
            int offset = Vec.offset(vec.longs()[i]);
            int size = Vec.length(vec.longs()[i]);
            long view = 16L * (length + i);
            long prefix = ByteRanges.word(bytes, offset, Math.min(size, 4));
            out.set(JAVA_LONG_UNALIGNED, view, prefix << 32 | size);
            out.set(
                    JAVA_LONG_UNALIGNED,
                    view + 8,
                    size <= Layout.INLINE_BYTES
                            ? ByteRanges.word(bytes, offset + 4, size - 4)
                            : store(bytes, offset, size));
        }
    }

    /// Copies a long string out, and gives the second half of its view.
    private long store(byte[] bytes, int offset, int size) {
        if (openText == null || size > openText.segment().byteSize() - textEnd) {
            int next = Math.clamp(2L * textEnd, FIRST_TEXT_BYTES, MOST_TEXT_BYTES);
            closeText();
            openText = memory.allocate(Math.max(size, next));
        }
        MemorySegment.copy(bytes, offset, openText.segment(), JAVA_BYTE, textEnd, size);
        textEnd += size;
        return (long) (textEnd - size) << 32 | text.size();
    }

    private void closeText() {
        if (openText != null) {
            text.add(openText.share(textEnd));
            textEnd = 0;
        }
    }

    Chunk finish(@Nullable Codebook codebook) {
        closeText();
        return new Chunk(
                0,
                length,
                validity == null ? null : validity.share(Layout.BIT.bytes(length)),
                values.share(layout.bytes(length)),
                List.copyOf(text),
                codes ? codebook : null);
    }
}
