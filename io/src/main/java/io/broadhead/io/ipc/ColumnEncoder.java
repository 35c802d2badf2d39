package io.broadhead.io.ipc;

import io.broadhead.engine.column.Vec;
import io.broadhead.io.bytes.ByteSink;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;

/// Turns one column of one record batch after another into stored buffers. It keeps its memory from batch to batch.
final class ColumnEncoder {
    private final ArrayEncoder root;
    private final List<ArrayEncoder> arrays;
    private final BufferCodec codec;
    private final List<ByteSink> scratch = new ArrayList<>();
    private final List<ByteSink> stored = new ArrayList<>();

    ColumnEncoder(Coding coding, BufferCodec codec) {
        this.root = new ArrayEncoder(coding);
        this.arrays = root.flattened().toList();
        this.codec = codec;
    }

    /// @param values hands each vector of the column to the consumer that it is given
    ColumnEncoder encode(Consumer<ObjIntConsumer<Vec>> values) {
        arrays.forEach(ArrayEncoder::clear);
        values.accept(root::append);
        stored.clear();
        for (ArrayEncoder array : arrays) {
            for (ByteSink buffer : array.buffers()) {
                if (scratch.size() == stored.size()) {
                    scratch.add(new ByteSink());
                }
                stored.add(codec.compress(buffer, scratch.get(stored.size())));
            }
        }
        return this;
    }

    /// The column's array and all within it, in the order of a record batch.
    List<ArrayEncoder> arrays() {
        return arrays;
    }

    /// Their buffers, compressed.
    List<ByteSink> buffers() {
        return stored;
    }

    long heapBytes() {
        return Stream.concat(scratch.stream(), arrays.stream().flatMap(array -> array.buffers().stream()))
                .mapToLong(buffer -> buffer.array().length)
                .sum();
    }
}
