package io.broadhead.engine.window;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// A column as one piece sees it. Only what is asked for is loaded.
final class Operand {
    private final Piece piece;

    /// The piece's rows if they are consecutive, and otherwise the whole column as one chunk.
    private final Column source;

    private final DataType type;
    private final MemoryBudget memory;
    private final int @Nullable [] rows;
    private final byte @Nullable [] valid;
    private @Nullable Vec batch;

    /// `column` comes from [Sequence#readable].
    Operand(Column column, Piece piece, MemoryBudget memory) {
        this.piece = piece;
        this.type = column.type().decoded();
        this.memory = memory;
        memory.reserve((Integer.BYTES + 1L) * piece.size());
        this.rows = piece.rows();
        this.source = rows == null ? column.slice(piece.base(), piece.size()) : column;
        this.valid = source.chunks().stream().anyMatch(chunk -> chunk.validity() != null) ? unpackValidity() : null;
    }

    private byte[] unpackValidity() {
        byte[] marks = new byte[piece.size()];
        for (int i = 0; i < source.chunks().size(); i++) {
            Chunk chunk = source.chunks().get(i);
            byte[] part = source.chunks().size() == 1 ? marks : new byte[chunk.length()];
            if (chunk.validity() instanceof MemorySegment bits) {
                Bitmaps.unpack(bits, chunk.offset(), rows, part.length, part);
            } else {
                Arrays.fill(part, (byte) 1);
            }
            System.arraycopy(part, 0, marks, (int) source.start(i), part.length);
        }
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

    /// A fresh vector of every index's words, which the caller may change. The type is neither text nor nested.
    Vec load() {
        memory.reserve((Layout.of(type) == Layout.WIDE ? 2L : 1L) * Long.BYTES * size());
        Vec all = new Vec(type, size());
        if (source.chunks().size() == 1) {
            return source.chunks().getFirst().load(0, rows, size(), all);
        }
        int[] at = {0};
        source.forEachBatch((batch, count) -> {
            if (all.layout().inInts()) {
                System.arraycopy(batch.ints(), 0, all.ints(), at[0], count);
            } else {
                System.arraycopy(batch.longs(), 0, all.longs(), at[0], count);
            }
            if (all.layout() == Layout.WIDE) {
                System.arraycopy(batch.highs(), 0, all.highs(), at[0], count);
            }
            at[0] += count;
        });
        return all;
    }

    /// Puts the words of some consecutive indices at the start of `out`, as [#words()] gives them.
    void read(int first, int count, long[] out) {
        if (batch == null) {
            batch = new Vec(type, Math.min(size(), Batch.MAX_ROWS));
        }
        for (int done = 0, part; done < count; done += part) {
            int chunk = rows == null ? source.chunkOf(first + done) : 0;
            int start = (int) (first + done - source.start(chunk));
            part = rows == null
                    ? Math.min(count - done, source.chunks().get(chunk).length() - start)
                    : count;
            int[] picked = rows == null ? null : Arrays.copyOfRange(rows, first, first + count);
            Vec loaded = source.chunks().get(chunk).load(rows == null ? start : 0, picked, part, batch);
            System.arraycopy(words(loaded, part), 0, out, done, part);
        }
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
