package io.broadhead.gpu.runtime;

import io.broadhead.expr.DeviceException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/// A device's memory, for all threads. Freed buffers wait in a pool, since a driver is slow to make one, and CUDA's
/// waits for every stream when it frees one.
final class DeviceMemory {
    private static final long LEAST_CAPACITY = 256;

    /// So many capacities lie between two powers of two.
    private static final int STEPS = 8;

    /// The pool holds at most this part of the device's memory.
    private static final int IDLE_SHARE = 8;

    private static final int MOST_IDLE_BUFFERS = 1024;

    /// A page of Apple's. Less is cheaper to copy than to map.
    private static final long LEAST_WRAPPED_BYTES = 16 << 10;

    private record Idle(long handle, long capacity) {}

    private final long device;
    private final DeviceFacts facts;
    private final Residents residents;

    /// The one that was freed last comes first.
    private final Deque<Idle> idle = new ArrayDeque<>();

    private long idleBytes;
    private long usedBytes;

    DeviceMemory(long device, DeviceFacts facts, Residents residents) {
        this.device = device;
        this.facts = facts;
        this.residents = residents;
    }

    synchronized long usedBytes() {
        return usedBytes;
    }

    /// @throws NoRoom if it does not fit, even with the pool emptied and all evicted that can be
    /// @throws DeviceException if it fits and the driver refuses it, as when another process has the memory
    Allocation allocate(long bytes) {
        long largest = Math.min(facts.largestBufferBytes(), facts.memoryBytes());
        if (bytes > largest) {
            throw new NoRoom(noMemory(bytes, "its largest buffer has " + largest));
        }
        long step = Math.max(LEAST_CAPACITY, Long.highestOneBit(bytes) / STEPS);
        long capacity = Math.min(Math.ceilDiv(bytes, step) * step, largest);
        long handle = takeOrEvict(bytes, capacity);
        try {
            return new Allocation(handle, Jni.lend(handle, bytes), bytes, capacity, null, () -> free(handle, capacity));
        } catch (DeviceException e) {
            free(handle, capacity);
            throw e;
        }
    }

    /// @throws NoRoom if kernels cannot be given so many bytes at once
    void requireReach(long bytes) {
        if (bytes > facts.memoryBytes()) {
            throw new NoRoom(noMemory(bytes, "it has " + facts.memoryBytes()));
        }
    }

    boolean wrapsInPlace(MemorySegment host) {
        return facts.unified() && host.isNative() && host.byteSize() >= LEAST_WRAPPED_BYTES;
    }

    /// The host's memory in place, or null if it must be copied.
    @Nullable
    Allocation wrap(MemorySegment host) {
        long bytes = host.byteSize();
        long handle = wrapsInPlace(host) ? Jni.wrap(device, host.address(), bytes) : 0;
        return handle == 0
                ? null
                : new Allocation(handle, Jni.lend(handle, bytes), bytes, 0, host, () -> Jni.release(handle));
    }

    /// It holds no lock while it evicts, since a result may have to be fetched first.
    private long takeOrEvict(long bytes, long capacity) {
        while (true) {
            try {
                return take(bytes, capacity);
            } catch (NoRoom | DeviceException e) {
                if (!residents.evictOne()) {
                    throw e;
                }
            }
        }
    }

    private String noMemory(long bytes, String reason) {
        return facts.name() + " has no memory for " + bytes + " bytes: " + reason;
    }

    /// Metal allocates past what it recommends, and then fails a command buffer, so the limit is kept here.
    private synchronized long take(long bytes, long capacity) {
        long spare = facts.memoryBytes() - usedBytes - capacity;
        if (spare < 0) {
            throw new NoRoom(noMemory(bytes, usedBytes + " of its " + facts.memoryBytes() + " are in use"));
        }
        long handle = reuse(capacity);
        if (handle == 0) {
            trimTo(spare);
            handle = Jni.allocate(device, capacity);
        }
        if (handle == 0 && !idle.isEmpty()) {
            trimTo(0);
            handle = Jni.allocate(device, capacity);
        }
        if (handle == 0) {
            throw new DeviceException(noMemory(bytes, "the driver refused them; other programs may be using the GPU"));
        }
        usedBytes += capacity;
        return handle;
    }

    private long reuse(long capacity) {
        for (Iterator<Idle> buffers = idle.iterator(); buffers.hasNext(); ) {
            Idle buffer = buffers.next();
            if (buffer.capacity == capacity) {
                buffers.remove();
                idleBytes -= capacity;
                return buffer.handle;
            }
        }
        return 0;
    }

    private synchronized void free(long handle, long capacity) {
        usedBytes -= capacity;
        long most = facts.memoryBytes() / IDLE_SHARE;
        if (capacity > most) {
            Jni.release(handle);
        } else {
            idle.addFirst(new Idle(handle, capacity));
            idleBytes += capacity;
            trimTo(most);
        }
    }

    private void trimTo(long bytes) {
        while (idleBytes > bytes || idle.size() > MOST_IDLE_BUFFERS) {
            Idle oldest = idle.removeLast();
            idleBytes -= oldest.capacity;
            Jni.release(oldest.handle);
        }
    }
}
