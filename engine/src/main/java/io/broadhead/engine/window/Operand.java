package io.broadhead.engine.window;

import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Chunk;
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

    /// `chunk` holds the whole column, whose type is `type`.
    Operand(Chunk chunk, DataType type, Piece piece, MemoryBudget memory) {
        this.piece = piece;
        this.chunk = chunk;
        this.type = type.decoded();
        this.memory = memory;
        memory.reserve((Integer.BYTES + 1L) * piece.size());
        this.rows = piece.rows();
        this.valid = chunk.validity() instanceof MemorySegment bits ? unpack(bits) : null;
    }

    private byte[] unpack(MemorySegment bits) {
        byte[] marks = new byte[piece.size()];
        Bitmaps.unpack(bits, (long) chunk.offset() + start(), rows, marks.length, marks);
        return marks;
    }

    private int start() {
        return rows == null ? piece.base() : 0;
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
        return chunk.load(start(), rows, size(), new Vec(type, size()));
    }

    /// A fresh array of every value's low word. A null is 0, and a float is the bits of a Float64.
    long[] words() {
        return words(load());
    }

    long[] words(Vec values) {
        if (!values.layout().inInts()) {
            return values.longs();
        }
        long[] words = new long[size()];
        boolean floating = type instanceof DataType.Floating;
        for (int i = 0; i < words.length; i++) {
            words[i] = floating ? Double.doubleToRawLongBits(Float.intBitsToFloat(values.ints()[i])) : values.word(i);
        }
        return words;
    }
}
