package io.broadhead.engine.column;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Builds a column from vectors, on one thread.
///
/// Strings that arrive encoded stay so, and lists go on sharing stored elements, in a new chunk for each
/// new dictionary or child. Values of a dictionary type that arrive plain are encoded.
public final class ColumnBuilder {
    public static final int MOST_CHUNK_ROWS = 1 << 30;

    private final DataType type;
    private final MemoryBudget memory;
    private final List<Chunk> chunks = new ArrayList<>();
    private boolean shares = true;
    private long expected;
    private @Nullable ChunkBuilder open;

    /// `expected` is the likely number of rows, or 0 if that is not known.
    public ColumnBuilder(DataType type, MemoryBudget memory, long expected) {
        this.type = type;
        this.memory = memory;
        this.expected = expected;
    }

    /// A builder whose column shares nothing with the vectors' sources.
    static ColumnBuilder copying(DataType type, MemoryBudget memory, long expected) {
        ColumnBuilder builder = new ColumnBuilder(type, memory, expected);
        builder.shares = false;
        return builder;
    }

    /// Copies a vector's first `count` rows.
    public void append(Vec vec, int count) {
        if (count == 0) {
            return;
        }
        if (open == null || open.length() > MOST_CHUNK_ROWS - count || !open.accepts(vec, count)) {
            closeChunk();
            open = ChunkBuilder.of(type, shares ? vec : null, memory, Math.clamp(expected, count, MOST_CHUNK_ROWS));
        }
        open.append(vec, count);
        expected -= count;
    }

    /// Takes over finished rows of the builder's type.
    public void append(Chunk chunk) {
        closeChunk();
        chunks.add(chunk);
        expected -= chunk.length();
    }

    private void closeChunk() {
        if (open != null) {
            chunks.add(open.finish());
            open = null;
        }
    }

    public Column finish() {
        closeChunk();
        return new Column(type, chunks);
    }
}
