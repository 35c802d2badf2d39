package io.broadhead.engine.column;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A run of one column's rows in immutable off-heap buffers. Holding the chunk keeps them alive.
///
/// @param offset the first row's position in `validity` and `values`
/// @param validity a bitmap of the rows that are not null, or null if all are
/// @param values the values in their type's [Layout], or 32-bit codes if there is a `codebook`
/// @param text the buffers that string views point into
public record Chunk(
        int offset,
        int length,
        @Nullable MemorySegment validity,
        MemorySegment values,
        List<MemorySegment> text,
        @Nullable Codebook codebook) {

    public Chunk slice(int start, int rows) {
        return new Chunk(offset + start, rows, validity, values, text, codebook);
    }

    public long nullCount() {
        return validity == null ? 0 : length - Bitmaps.count(validity, offset, length);
    }

    /// Loads the rows `start + rows[i]`, or `start + i` if `rows` is null.
    public Vec load(int start, int @Nullable [] rows, int count, Vec out) {
        long first = (long) offset + start;
        if (validity != null) {
            byte[] marks = out.allowNulls();
            Bitmaps.unpack(validity, first, rows, count, marks);
        }
        if (validity == null || Bitmaps.count(out.allowNulls(), count) == count) {
            out.noNulls();
        }
        if (codebook != null) {
            int[] codes = out.ints().length >= count ? out.ints() : new int[count];
            Loads.ints(values, first, rows, count, codes);
            out.lookUp(codebook, codes, count);
        } else if (out.layout() == Layout.VIEW) {
            Loads.views(values, text, first, rows, count, out);
        } else {
            Loads.fixed(values, first, rows, count, out);
        }
        return out;
    }
}
