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
/// @param sizes the 32-bit size of each list, whose offset is in `values`
/// @param children the elements of lists, or the fields of structs, to which `offset` applies too. A null list is
///     empty, and the fields of a null struct are null
public record Chunk(
        int offset,
        int length,
        @Nullable MemorySegment validity,
        MemorySegment values,
        List<MemorySegment> text,
        @Nullable Codebook codebook,
        @Nullable MemorySegment sizes,
        List<Chunk> children) {

    /// A chunk of a type that is not nested.
    public Chunk(
            int offset,
            int length,
            @Nullable MemorySegment validity,
            MemorySegment values,
            List<MemorySegment> text,
            @Nullable Codebook codebook) {
        this(offset, length, validity, values, text, codebook, null, List.of());
    }

    static Chunk ofLists(
            int length, @Nullable MemorySegment validity, MemorySegment offsets, MemorySegment sizes, Chunk elements) {
        return new Chunk(0, length, validity, offsets, List.of(), null, sizes, List.of(elements));
    }

    static Chunk ofStructs(int length, @Nullable MemorySegment validity, List<Chunk> fields) {
        return new Chunk(0, length, validity, MemorySegment.NULL, List.of(), null, null, fields);
    }

    public Chunk slice(int start, int rows) {
        return new Chunk(offset + start, rows, validity, values, text, codebook, sizes, children);
    }

    /// The chunk into which lists point.
    public Chunk elements() {
        return children.getFirst();
    }

    /// The same lists of as many other elements.
    public Chunk withElements(Chunk elements) {
        return new Chunk(offset, length, validity, values, text, codebook, sizes, List.of(elements));
    }

    /// One field of these structs.
    public Chunk field(int index) {
        return children.get(index).slice(offset, length);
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
        if (validity == null || !Bitmaps.hasZero(out.allowNulls(), count)) {
            out.noNulls();
        }
        if (codebook != null) {
            int[] codes = out.ints().length >= count ? out.ints() : new int[count];
            Loads.ints(values, first, rows, count, codes);
            out.lookUp(codebook, codes, count);
        } else if (sizes != null) {
            Loads.spans(values, sizes, first, rows, count, out.longs());
            out.elements().pointAt(elements());
        } else if (out.layout() == Layout.STRUCT) {
            for (int i = 0; i < children.size(); i++) {
                children.get(i).load(offset + start, rows, count, out.field(i));
            }
        } else if (out.layout() == Layout.VIEW) {
            ViewLoader.load(values, text, first, rows, count, out);
        } else {
            Loads.fixed(values, first, rows, count, out);
        }
        return out;
    }
}
