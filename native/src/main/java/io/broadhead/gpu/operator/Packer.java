package io.broadhead.gpu.operator;

import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Work;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/// Copies many segments into one buffer, since a kernel may have only a few.
final class Packer {
    private record Part(long offset, MemorySegment bytes) {}

    private final List<Part> parts = new ArrayList<>();
    private long size;

    /// Returns the offset at which the bytes will lie.
    long add(MemorySegment bytes) {
        long offset = size;
        parts.add(new Part(offset, bytes));
        size += Buffer.align(bytes.byteSize());
        return offset;
    }

    Buffer upload(Work work) {
        Buffer buffer = work.allocate(size);
        parts.forEach(part -> buffer.skip(part.offset).write(part.bytes));
        return buffer;
    }
}
