package io.broadhead.engine.column;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Builds a chunk of structs, with a builder for each field.
final class StructChunkBuilder extends ChunkBuilder {
    private final ChunkBuilder[] fields;

    StructChunkBuilder(DataType.StructOf type, @Nullable Vec like, MemoryBudget memory, int capacity) {
        super(memory, capacity);
        this.fields = new ChunkBuilder[type.children().size()];
        Arrays.setAll(
                fields,
                i -> ChunkBuilder.of(type.children().get(i), like == null ? null : like.field(i), memory, capacity));
    }

    @Override
    boolean accepts(Vec vec, int count) {
        return IntStream.range(0, fields.length).allMatch(i -> fields[i].accepts(vec.field(i), count));
    }

    @Override
    void grow(int rows) {}

    @Override
    void appendValues(Vec vec, int count) {
        for (int i = 0; i < fields.length; i++) {
            fields[i].append(vec.field(i), count);
        }
    }

    @Override
    Chunk finish(@Nullable MemorySegment validBits) {
        return Chunk.ofStructs(
                length(),
                validBits,
                Arrays.stream(fields).map(ChunkBuilder::finish).toList());
    }
}
