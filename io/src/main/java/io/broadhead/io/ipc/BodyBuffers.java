package io.broadhead.io.ipc;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.Block;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.io.bytes.LittleEndian;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Brings the buffers of one array into memory, decompressed, and gives them back when it is closed.
///
/// Those in a mapping can change at any time, so a value is checked after it has been copied out. And they are read
/// only by Java loops: if the file shrinks, the JVM raises an error from those, and dies in a native decompressor or,
/// on Arm, in its own bulk copy.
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

    /// The rows to give [Loads], which copies in bulk unless they are listed.
    int @Nullable [] listed(int buffer, int @Nullable [] rows, int count) {
        return rows == null && get(buffer).isMapped() ? Vec.firstRows(count) : rows;
    }

    static void copy(MemorySegment buffer, long from, byte[] out, int at, int length) {
        if (!buffer.isMapped()) {
            MemorySegment.copy(buffer, JAVA_BYTE, from, out, at, length);
        } else if (length < Long.BYTES) {
            for (int i = 0; i < length; i++) {
                out[at + i] = buffer.get(JAVA_BYTE, from + i);
            }
        } else {
            int last = length - Long.BYTES;
            for (int i = 0; i < last; i += Long.BYTES) {
                LittleEndian.setLong(out, at + i, buffer.get(JAVA_LONG_UNALIGNED, from + i));
            }
            LittleEndian.setLong(out, at + last, buffer.get(JAVA_LONG_UNALIGNED, from + last));
        }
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
