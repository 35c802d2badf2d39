package io.broadhead.io.ipc;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.util.Objects.requireNonNull;

import io.broadhead.engine.memory.Block;
import io.broadhead.engine.memory.MemoryBudget;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/// Brings the buffers of one array into memory, decompressed, and gives them back when it is closed.
///
/// Those in a mapping can change at any time, so a value is checked after it has been copied out, and they never reach
/// a native decompressor, in which a file that shrinks would kill the process.
final class BodyBuffers implements AutoCloseable {
    private final MemoryBudget memory;
    private final List<Block> blocks = new ArrayList<>();
    private final List<MemorySegment> segments = new ArrayList<>();

    BodyBuffers(StoredBatch.Array array, MemoryBudget memory) {
        this.memory = memory;
        for (StoredBatch.Buffer buffer : array.buffers()) {
            if (array.isInPlace()) {
                segments.add(requireNonNull(array.body().inPlace()).asSlice(buffer.offset(), buffer.length()));
            } else {
                MemorySegment stored = allocate(buffer.length());
                array.body().read(buffer.offset(), stored);
                segments.add(array.codec().decompress(stored, this::allocate));
            }
        }
    }

    MemorySegment get(int index) {
        return segments.get(index);
    }

    /// One of the signed integers of 4 or 8 bytes in a buffer.
    long integer(int buffer, long index, int width) {
        return width == Long.BYTES
                ? get(buffer).getAtIndex(JAVA_LONG_UNALIGNED, index)
                : get(buffer).getAtIndex(JAVA_INT_UNALIGNED, index);
    }

    private MemorySegment allocate(long size) {
        blocks.add(memory.allocate(size));
        return blocks.getLast().segment().asSlice(0, size);
    }

    @Override
    public void close() {
        blocks.forEach(Block::close);
    }
}
