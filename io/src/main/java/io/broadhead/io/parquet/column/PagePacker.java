package io.broadhead.io.parquet.column;

import io.broadhead.engine.memory.Block;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.page.Page;
import io.broadhead.engine.page.RunTable;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.parquet.encoding.Outline;
import io.broadhead.io.parquet.encoding.RunList;
import io.broadhead.io.parquet.encoding.StoredType;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// Copies the parts of pages into buffers off the heap, where a GPU can read them.
final class PagePacker {
    private static final int USUAL_BUFFER_BYTES = 64 << 20;
    private static final int MOST_BUFFER_BYTES = Integer.MAX_VALUE - Byte.MAX_VALUE;

    private final StoredType stored;
    private final Page.Form form;
    private final MemoryBudget memory;
    private final long expected;
    private final List<MemorySegment> buffers = new ArrayList<>();
    private long packed;
    private Block open;
    private int room;
    private int used;

    /// @param expected the likely bytes of all the pages
    PagePacker(StoredType stored, Page.Form form, long expected, MemoryBudget memory) {
        this.stored = stored;
        this.form = form;
        this.expected = expected;
        this.memory = memory;
        this.open = memory.allocate(0);
    }

    /// @param levels null if the page has no nulls
    Page add(Outline values, int count, @Nullable RunList levels, @Nullable Page dictionary) {
        makeRoom(padded(values.bytes()) + size(levels) + size(values.runs()) + size(values.prefixes()));
        boolean hasWidth = stored.physical() != Type.BOOLEAN && stored.physical() != Type.BYTE_ARRAY;
        return new Page(
                values.encoding(),
                form,
                hasWidth ? stored.width() : 0,
                count,
                buffers.size(),
                put(values.bytes()),
                (int) values.bytes().byteSize(),
                put(levels),
                put(values.runs()),
                put(values.prefixes()),
                dictionary);
    }

    private static long padded(MemorySegment bytes) {
        return Math.ceilDiv(bytes.byteSize(), Long.BYTES) * Long.BYTES;
    }

    private static long size(@Nullable RunList runs) {
        return runs == null ? 0 : padded(runs.table()) + padded(runs.bytes());
    }

    private void makeRoom(long size) {
        if (size > MOST_BUFFER_BYTES) {
            throw Unreadable.unsupported("a page that a GPU cannot address");
        }
        if (size > room - used) {
            closeBuffer();
            // The runs come on top of what is expected, and buffers still grow if that was far too little.
            long wanted = Math.max(expected + expected / 8 - packed, packed / 2);
            room = (int) Math.max(size, Math.min(wanted, USUAL_BUFFER_BYTES));
            open = memory.allocate(room);
        }
        packed += size;
    }

    private RunTable put(@Nullable RunList runs) {
        return runs == null ? RunTable.NONE : new RunTable(put(runs.table()), runs.count(), put(runs.bytes()));
    }

    private int put(MemorySegment bytes) {
        int at = used;
        MemorySegment.copy(bytes, 0, open.segment(), at, bytes.byteSize());
        used += (int) padded(bytes);
        return at;
    }

    private void closeBuffer() {
        if (used > 0) {
            buffers.add(open.share(used));
            used = 0;
        } else {
            open.close();
        }
    }

    /// The buffers that the pages name.
    List<MemorySegment> finish() {
        closeBuffer();
        return buffers;
    }
}
