package io.broadhead.engine.column;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Builds a column from vectors, on one thread.
///
/// Strings that arrive encoded stay so, in a new chunk for each new dictionary. Values of a dictionary type that arrive
/// plain are encoded.
public final class ColumnBuilder {
    public static final int MOST_CHUNK_ROWS = 1 << 30;

    private final DataType type;
    private final MemoryBudget memory;
    private final List<Chunk> chunks = new ArrayList<>();
    private long expected;
    private @Nullable ChunkBuilder open;
    private @Nullable Codebook codebook;
    private @Nullable DictionaryEncoder encoder;

    /// `expected` is the likely number of rows, or 0 if that is not known.
    public ColumnBuilder(DataType type, MemoryBudget memory, long expected) {
        this.type = type;
        this.memory = memory;
        this.expected = expected;
    }

    /// Copies a vector's first `count` rows.
    public void append(Vec vec, int count) {
        if (count == 0) {
            return;
        }
        if (open == null || !Objects.equals(vec.codebook(), codebook) || open.length() > MOST_CHUNK_ROWS - count) {
            closeChunk();
            codebook = vec.codebook();
            boolean encodes = codebook == null && type instanceof DataType.Dictionary;
            encoder = encodes ? new DictionaryEncoder(type.decoded(), memory) : null;
            open = new ChunkBuilder(
                    memory, type, encodes || codebook != null, Math.clamp(expected, count, MOST_CHUNK_ROWS));
        }
        open.append(encoder == null ? vec : encoder.encode(vec, count), count);
        expected -= count;
    }

    private void closeChunk() {
        if (open != null) {
            chunks.add(open.finish(encoder == null ? codebook : encoder.finish()));
            open = null;
        }
    }

    public Column finish() {
        closeChunk();
        return new Column(type, chunks);
    }
}
