package io.broadhead.gpu.runtime;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.Objects;

/// Device memory from an offset on. It lives until the [Work] that made it is closed.
public final class Buffer {
    /// Every offset is a multiple of this, which suits any element on any GPU.
    public static final int ALIGNMENT = 16;

    final long handle;
    final long offset;
    private final long end;

    Buffer(long handle, long offset, long end) {
        this.handle = handle;
        this.offset = offset;
        this.end = end;
    }

    public static long align(long bytes) {
        return Math.ceilDiv(bytes, ALIGNMENT) * ALIGNMENT;
    }

    /// The same memory without its first `bytes`, a multiple of [#ALIGNMENT].
    public Buffer skip(long bytes) {
        return new Buffer(handle, offset + Objects.checkIndex(bytes, end - offset + 1), end);
    }

    /// Fills memory from the start of this buffer.
    public void read(MemorySegment to) {
        if (!to.isNative()) {
            try (Arena arena = Arena.ofConfined()) {
                MemorySegment staged = arena.allocate(to.byteSize());
                read(staged);
                to.copyFrom(staged);
            }
        } else if (to.byteSize() > 0) {
            try {
                Jni.read(handle, Objects.checkFromIndexSize(offset, to.byteSize(), end), to.address(), to.byteSize());
            } finally {
                Reference.reachabilityFence(to);
            }
        }
    }

    /// Copies memory to the start of this buffer.
    public void write(MemorySegment from) {
        if (!from.isNative()) {
            try (Arena arena = Arena.ofConfined()) {
                write(arena.allocate(from.byteSize()).copyFrom(from));
            }
        } else if (from.byteSize() > 0) {
            try {
                Jni.write(
                        handle,
                        Objects.checkFromIndexSize(offset, from.byteSize(), end),
                        from.address(),
                        from.byteSize());
            } finally {
                Reference.reachabilityFence(from);
            }
        }
    }

    public long[] readLongs(int count) {
        long[] words = new long[count];
        read(MemorySegment.ofArray(words));
        return words;
    }
}
