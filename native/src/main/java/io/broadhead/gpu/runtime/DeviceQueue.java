package io.broadhead.gpu.runtime;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

/// Copies and batches that run in order: two streams on CUDA, and a command queue on Metal. It serves one [Work] at
/// a time.
final class DeviceQueue {
    private final long handle;

    /// The device knows them only by their handles, so they must stay reachable until it has finished.
    private final Set<Program> running = new HashSet<>();

    DeviceQueue(long device) {
        handle = Jni.queue(device);
    }

    /// The memory may change as soon as this returns. No submitted dispatch may use the allocation.
    void write(Allocation to, long offset, MemorySegment from) {
        long bytes = from.byteSize();
        if (!from.isNative()) {
            try (Arena arena = Arena.ofConfined()) {
                write(to, offset, arena.allocate(bytes).copyFrom(from));
            }
        } else if (bytes > 0) {
            try {
                Jni.write(
                        handle, to.handle, Objects.checkFromIndexSize(offset, bytes, to.bytes), from.address(), bytes);
            } finally {
                Reference.reachabilityFence(from);
            }
        }
    }

    /// The queue must have finished.
    void read(Allocation from, long offset, MemorySegment to) {
        long bytes = to.byteSize();
        if (!to.isNative()) {
            try (Arena arena = Arena.ofConfined()) {
                MemorySegment staged = arena.allocate(bytes);
                read(from, offset, staged);
                to.copyFrom(staged);
            }
        } else if (bytes > 0) {
            try {
                Jni.read(
                        handle,
                        from.handle,
                        Objects.checkFromIndexSize(offset, bytes, from.bytes),
                        to.address(),
                        bytes);
            } finally {
                Reference.reachabilityFence(to);
            }
        }
    }

    void submit(Batch batch) {
        running.addAll(batch.programs());
        batch.submit(handle);
    }

    /// Waits until the device has done all that it was given, and says whether that had a dispatch in it.
    boolean finish() {
        try {
            Jni.finish(handle);
            return !running.isEmpty();
        } finally {
            running.clear();
        }
    }

    void release() {
        Jni.release(handle);
    }
}
