package io.broadhead.gpu.runtime;

import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/// One use of one of the device's buffers, which ends when its last holder drops it.
final class Allocation {
    static final Allocation NONE = new Allocation(0, 0, 0, 0, null, () -> {});

    final long handle;

    /// The pointer by which kernels reach it.
    final long address;

    final long bytes;

    /// What it takes of the device's memory.
    final long capacity;

    /// Memory that is wrapped in place, which must stay reachable.
    private final @Nullable MemorySegment host;

    private final Runnable end;
    private final AtomicInteger holders = new AtomicInteger(1);

    Allocation(long handle, long address, long bytes, long capacity, @Nullable MemorySegment host, Runnable end) {
        this.handle = handle;
        this.address = address;
        this.bytes = bytes;
        this.capacity = capacity;
        this.host = host;
        this.end = end;
    }

    /// Adds a holder. One that it has already must not drop it meanwhile.
    void hold() {
        holders.incrementAndGet();
    }

    boolean isShared() {
        return holders.get() > 1;
    }

    void drop() {
        if (holders.decrementAndGet() == 0) {
            try {
                end.run();
            } finally {
                Reference.reachabilityFence(host);
            }
        }
    }
}
