package io.broadhead.io.parquet.column;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.memory.Block;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import io.broadhead.io.parquet.encoding.HybridDecoder;
import io.broadhead.io.parquet.encoding.PlainViews;
import io.broadhead.io.parquet.page.ChunkPages;
import io.broadhead.io.parquet.page.DataPage;
import io.broadhead.io.parquet.schema.Leaf;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// Builds a chunk from whole pages of plain strings. They are decompressed straight into its text buffers, where long
/// strings then stay.
final class StringChunk {
    /// Shorter pages share a buffer of up to this size.
    private static final int SHARED_BUFFER_BYTES = 8 << 20;

    /// Where long strings are less than one part in this many of a page, only they are kept.
    private static final int SPARSE = 4;

    private static final int VIEW_BYTES = 16;

    private final ChunkPages pages;
    private final Scratch scratch;
    private final MemoryBudget memory;
    private final int capacity;
    private final Block views;
    private final List<MemorySegment> text = new ArrayList<>();
    private @Nullable Block validity;
    private int length;
    private Block open;
    private int room;
    private int used;

    /// @param capacity the most rows that it will get
    StringChunk(ChunkPages pages, int capacity, Scratch scratch, MemoryBudget memory) {
        this.pages = pages;
        this.scratch = scratch;
        this.memory = memory;
        this.capacity = capacity;
        this.views = memory.allocate(Layout.VIEW.bytes(capacity));
        this.open = memory.allocate(0);
    }

    static boolean suits(Leaf leaf) {
        return leaf.stored().physical() == Type.BYTE_ARRAY
                && !(leaf.type() instanceof DataType.Dictionary)
                && (leaf.stored().type() instanceof DataType.Text
                        || leaf.stored().type() instanceof DataType.Binary);
    }

    /// Adds the current page.
    void addPage() {
        int size = pages.pageBytes();
        makeRoom(size);
        MemorySegment bytes = open.segment().asSlice(used, size);
        DataPage levels = pages.loadInto(bytes);
        int offset = levels.values().position();
        PlainViews strings = new PlainViews(
                bytes.asSlice(offset),
                (long) (used + offset) << Integer.SIZE | text.size(),
                pages.leaf().stored().type() instanceof DataType.Text,
                scratch.window);
        int first = length;
        boolean hasNulls = pages.countValues(levels) < levels.entries();
        for (int row = 0; row < levels.entries(); row += Scratch.VIEWS) {
            int count = Math.min(Scratch.VIEWS, levels.entries() - row);
            if (hasNulls) {
                readWithNulls(strings, levels.definitions(), row, count);
            } else {
                readWithoutNulls(strings, count);
            }
            MemorySegment.copy(
                    scratch.views(), 0, views.segment(), JAVA_LONG_UNALIGNED, Layout.VIEW.bytes(length), 2 * count);
            length += count;
        }
        if (strings.longBytes() >= size / SPARSE) {
            used += size;
        } else if (strings.longBytes() > 0) {
            keepLongStrings(first);
        }
    }

    private void makeRoom(int size) {
        if (size > room - used) {
            closeBuffer();
            double share = (double) (capacity - length) / pages.groupRows();
            long expected = (long) (share * pages.chunk().total_uncompressed_size);
            room = Math.max(size, Math.clamp(expected, 0, SHARED_BUFFER_BYTES));
            open = memory.allocate(room);
        }
    }

    private void closeBuffer() {
        if (used > 0) {
            text.add(open.share(used));
            used = 0;
        } else {
            open.close();
        }
    }

    private void readWithoutNulls(PlainViews strings, int count) {
        strings.read(count, scratch.views());
        if (validity != null) {
            Bitmaps.set(validity.segment(), length, count);
        }
    }

    private void readWithNulls(PlainViews strings, HybridDecoder definitions, int row, int count) {
        if (validity == null) {
            validity = memory.allocate(Layout.BIT.bytes(capacity));
            Bitmaps.set(validity.segment(), 0, length);
        }
        byte[] marks = scratch.spreader.marks(definitions, row, count);
        Bitmaps.pack(marks, count, validity.segment(), length);
        int present = Bitmaps.count(marks, count);
        strings.read(present, scratch.views());
        NullSpreader.spreadPairs(scratch.views(), marks, count, present);
    }

    /// Moves the long strings of the rows from `first` on to the front of their page.
    private void keepLongStrings(int first) {
        MemorySegment rows = views.segment();
        for (int row = first; row < length; row++) {
            int size = rows.get(JAVA_INT_UNALIGNED, (long) VIEW_BYTES * row);
            if (size > Layout.INLINE_BYTES) {
                long offset = VIEW_BYTES * (row + 1L) - Integer.BYTES;
                MemorySegment.copy(open.segment(), rows.get(JAVA_INT_UNALIGNED, offset), open.segment(), used, size);
                rows.set(JAVA_INT_UNALIGNED, offset, used);
                used += size;
            }
        }
    }

    Chunk finish() {
        closeBuffer();
        return new Chunk(
                0,
                length,
                validity == null ? null : validity.share(Layout.BIT.bytes(length)),
                views.share(Layout.VIEW.bytes(length)),
                List.copyOf(text),
                null);
    }
}
