package io.broadhead.engine.column;

import io.broadhead.engine.memory.Block;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.simd.Simd;
import io.broadhead.expr.DataType;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Builds a chunk of any type but a list or a struct.
final class FlatChunkBuilder extends ChunkBuilder {

    private final Layout layout;
    private final @Nullable Codebook shared;
    private final @Nullable DictionaryEncoder encoder;
    private final boolean decodes;
    private Block values;
    private final ViewWriter views;
    private byte[] marks = {};

    FlatChunkBuilder(DataType type, @Nullable Vec like, MemoryBudget memory, int capacity) {
        super(memory, capacity);
        this.views = new ViewWriter(memory, like != null);
        this.decodes = like == null;
        this.shared = like == null ? null : like.codebook();
        this.encoder = shared == null && type instanceof DataType.Dictionary
                ? new DictionaryEncoder(type.decoded(), memory)
                : null;
        this.layout = shared != null || encoder != null ? Layout.INT : Layout.of(type);
        this.values = memory.allocate(layout.bytes(capacity));
    }

    @Override
    boolean accepts(Vec vec, int count) {
        return decodes || Objects.equals(vec.codebook(), shared);
    }

    @Override
    void grow(int rows) {
        values = resized(values, layout, rows);
    }

    @Override
    void appendValues(Vec source, int count) {
        Vec vec = encoder == null ? source : encoder.encode(source, count);
        int length = length();
        MemorySegment out = values.segment();
        int[] ints = vec.ints();
        switch (layout) {
            case BIT -> appendBits(ints, count, out);
            case BYTE, SHORT, INT, LONG, WIDE -> Stores.fixed(vec, count, layout, out, length);
            case VIEW -> views.write(vec, count, out.asSlice(layout.bytes(length)));
            case LIST, STRUCT -> throw new IllegalArgumentException(vec.type() + " is nested");
        }
    }

    private void appendBits(int[] flags, int count, MemorySegment out) {
        if (length() % Byte.SIZE != 0) {
            Bitmaps.pack(narrowed(flags, count), count, out, length());
            return;
        }
        long[] words = new long[Math.ceilDiv(count, Long.SIZE)];
        Simd.best().markInts(flags, count, 1, 1, words);
        MemorySegment.copy(MemorySegment.ofArray(words), 0, out, length() / Byte.SIZE, Layout.BIT.bytes(count));
    }

    private byte[] narrowed(int[] ints, int count) {
        marks = marks.length < count ? new byte[count] : marks;
        byte[] bytes = marks;
        for (int i = 0; i < count; i++) {
            bytes[i] = (byte) ints[i];
        }
        return bytes;
    }

    @Override
    Chunk finish(@Nullable MemorySegment validBits) {
        return new Chunk(
                0,
                length(),
                validBits,
                values.share(layout.bytes(length())),
                views.finish(),
                encoder == null ? shared : encoder.finish());
    }
}
