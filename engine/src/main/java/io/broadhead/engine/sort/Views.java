package io.broadhead.engine.sort;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.memory.Block;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import java.lang.foreign.MemorySegment;

/// Moves the 16-byte views of strings, and leaves the text that they point to where it is.
final class Views {
    private static final long BYTES = 16;

    private Views() {}

    static boolean are(DataType type, Chunk chunk) {
        return type instanceof DataType.Text && chunk.codebook() == null;
    }

    /// The strings at `rows[from]` up to `rows[to]`, with a null for each [Gather#NULL].
    static Chunk pick(Chunk source, int[] rows, int from, int to, MemoryBudget memory) {
        int count = to - from;
        Block views = memory.allocate(BYTES * count);
        MemorySegment in = source.values().asSlice(BYTES * source.offset());
        long[] batch = new long[2 * Math.min(count, Batch.MAX_ROWS)];
        boolean nulls = source.validity() != null;
        for (int start = from; start < to; start += Batch.MAX_ROWS) {
            int size = Math.min(Batch.MAX_ROWS, to - start);
            nulls |= load(in, rows, start, size, batch);
            MemorySegment.copy(batch, 0, views.segment(), JAVA_LONG_UNALIGNED, BYTES * (start - from), 2 * size);
        }
        return new Chunk(
                0,
                count,
                nulls ? validity(source, rows, from, to, memory) : null,
                views.share(BYTES * count),
                source.text(),
                null);
    }

    private static boolean load(MemorySegment views, int[] rows, int start, int count, long[] out) {
        int all = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[start + i];
            long present = ~(row >> 31);
            all |= row;
            out[2 * i] = views.get(JAVA_LONG_UNALIGNED, BYTES * (row & present)) & present;
            out[2 * i + 1] = views.get(JAVA_LONG_UNALIGNED, BYTES * (row & present) + 8) & present;
        }
        return all < 0;
    }

    private static MemorySegment validity(Chunk source, int[] rows, int from, int to, MemoryBudget memory) {
        byte[] marks = new byte[to - from];
        MemorySegment own = source.validity();
        for (int i = 0; i < marks.length; i++) {
            int row = rows[from + i];
            marks[i] =
                    (byte) (row == Gather.NULL ? 0 : own == null ? 1 : Bitmaps.get(own, (long) source.offset() + row));
        }
        Block bits = memory.allocate(Layout.BIT.bytes(marks.length));
        Bitmaps.pack(marks, marks.length, bits.segment(), 0);
        return bits.share(Layout.BIT.bytes(marks.length));
    }
}
