package io.broadhead.engine.window;

import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/// A column as one piece sees it. Only what is asked for is loaded.
final class Operand {
    private final Piece piece;
    private final Chunk chunk;
    private final DataType type;
    private final MemoryBudget memory;
    private final int @Nullable [] rows;
    private final byte @Nullable [] valid;

    /// `column` comes from [Sequence#readable].
    Operand(Column column, Piece piece, MemoryBudget memory) {
        this.piece = piece;
        this.chunk = piece.sequence().rows() == null
                ? column.slice(piece.base(), piece.size()).contiguous(memory)
                : column.chunks().getFirst();
        this.type = column.type().decoded();
        this.memory = memory;
        memory.reserve((Integer.BYTES + 1L) * piece.size());
        this.rows = piece.rows();
        this.valid = chunk.validity() instanceof MemorySegment bits ? unpack(bits) : null;
    }

    private byte[] unpack(MemorySegment bits) {
        byte[] marks = new byte[piece.size()];
        Bitmaps.unpack(bits, chunk.offset(), rows, marks.length, marks);
        return marks;
    }

    DataType type() {
        return type;
    }

    int size() {
        return piece.size();
    }

    /// The budget for whatever lives as long as the piece.
    MemoryBudget memory() {
        return memory;
    }

    boolean hasNulls() {
        return valid != null;
    }

    boolean isValid(int index) {
        return valid == null || valid[index] != 0;
    }

    /// A fresh vector of every index, which the caller may change. The type is neither text nor nested.
    Vec load() {
        memory.reserve((Layout.of(type) == Layout.WIDE ? 2L : 1L) * Long.BYTES * size());
        return chunk.load(0, rows, size(), new Vec(type, size()));
    }

    /// A fresh array of every value's low word. A null is 0, and a float is the bits of a Float64.
    long[] words() {
        return words(load(), size());
    }

    /// The same of a vector's first rows. It may be the vector's own array.
    static long[] words(Vec values, int count) {
        if (!values.layout().inInts()) {
            return values.longs();
        }
        long[] words = new long[count];
        boolean floating = values.type() instanceof DataType.Floating;
        for (int i = 0; i < words.length; i++) {
            words[i] = floating ? Double.doubleToRawLongBits(Float.intBitsToFloat(values.ints()[i])) : values.word(i);
        }
        return words;
    }
}
