package io.broadhead.engine.join;

import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/// Encodes a few plain strings with their own row numbers as the codes. Gathering them then moves no text,
/// and what is done with them later is done once for each.
final class StringsByRow {
    private static final int MOST_BYTES = 16 << 20;

    private StringsByRow() {}

    /// The chunk itself if it holds something else, or too much text.
    static Chunk encode(Chunk plain, DataType type, MemoryBudget memory) {
        if (!type.equals(DataType.STRING)
                || plain.codebook() != null
                || plain.text().stream().mapToLong(MemorySegment::byteSize).sum() > MOST_BYTES) {
            return plain;
        }
        int rows = plain.length();
        Vec entries = plain.load(0, null, rows, new Vec(type, rows));
        memory.reserve(entries.heapBytes());
        Vec codes = new Vec(type, rows);
        Arrays.setAll(codes.ints(), row -> row);
        codes.encodeWith(new Codebook(entries, rows));
        codes.addNulls(entries, rows);
        entries.noNulls();
        ColumnBuilder encoded = new ColumnBuilder(type, memory, rows);
        encoded.append(codes, rows);
        return encoded.finish().chunks().getFirst();
    }
}
