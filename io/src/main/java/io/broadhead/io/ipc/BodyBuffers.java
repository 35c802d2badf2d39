package io.broadhead.io.ipc;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import io.airlift.compress.v3.zstd.ZstdDecompressor;
import io.broadhead.engine.memory.Block;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.io.bytes.Unreadable;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flatbuf.CompressionType;

/// Brings the buffers of one array into memory, decompressed, and gives them back when it is closed.
final class BodyBuffers implements AutoCloseable {
    private static final long NOT_COMPRESSED = -1;
    private static final long MOST_DECOMPRESSED_BYTES = Integer.MAX_VALUE;

    private final MemoryBudget memory;
    private final List<Block> blocks = new ArrayList<>();
    private final List<MemorySegment> segments = new ArrayList<>();

    BodyBuffers(StoredBatch.Array array, MemoryBudget memory) {
        this.memory = memory;
        for (StoredBatch.Buffer buffer : array.buffers()) {
            MemorySegment stored = allocate(buffer.length());
            array.body().read(buffer.offset(), stored);
            segments.add(array.codec() == null || buffer.length() == 0 ? stored : decompress(stored, array.codec()));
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

    private MemorySegment decompress(MemorySegment stored, byte codec) {
        long size = stored.get(JAVA_LONG_UNALIGNED, 0);
        if (size == NOT_COMPRESSED) {
            return stored.asSlice(Long.BYTES);
        }
        Unreadable.check(size >= 0, "a buffer has a negative length");
        if (size > MOST_DECOMPRESSED_BYTES) {
            throw Unreadable.unsupported("a compressed buffer of more than 2 GiB");
        }
        MemorySegment plain = allocate(size);
        if (size == 0) {
            return plain;
        }
        long produced = switch (codec) {
            case CompressionType.LZ4_FRAME -> Lz4Frames.decompress(stored.asSlice(Long.BYTES), plain);
            case CompressionType.ZSTD -> ZstdDecompressor.create().decompress(stored.asSlice(Long.BYTES), plain);
            default -> throw Unreadable.unsupported("the compression type number " + codec);
        };
        Unreadable.check(produced == size, "a buffer decompresses to the wrong size");
        return plain;
    }

    @Override
    public void close() {
        blocks.forEach(Block::close);
    }
}
