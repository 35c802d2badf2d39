package io.broadhead.gpu.runtime;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.Objects;

/// One of the device's buffers.
///
/// @param address the pointer by which kernels reach it
record Allocation(long handle, long address, long bytes) {
    static Allocation of(long handle, long bytes) {
        return new Allocation(handle, Jni.address(handle), bytes);
    }

    void read(long offset, MemorySegment to) {
        if (!to.isNative()) {
            try (Arena arena = Arena.ofConfined()) {
                MemorySegment staged = arena.allocate(to.byteSize());
                read(offset, staged);
                to.copyFrom(staged);
            }
        } else if (to.byteSize() > 0) {
            try {
                Jni.read(handle, Objects.checkFromIndexSize(offset, to.byteSize(), bytes), to.address(), to.byteSize());
            } finally {
                Reference.reachabilityFence(to);
            }
        }
    }

    void write(long offset, MemorySegment from) {
        if (!from.isNative()) {
            try (Arena arena = Arena.ofConfined()) {
                write(offset, arena.allocate(from.byteSize()).copyFrom(from));
            }
        } else if (from.byteSize() > 0) {
            try {
                long size = from.byteSize();
                Jni.write(handle, Objects.checkFromIndexSize(offset, size, bytes), from.address(), size);
            } finally {
                Reference.reachabilityFence(from);
            }
        }
    }
}
