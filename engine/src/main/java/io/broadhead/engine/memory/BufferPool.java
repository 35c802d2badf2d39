package io.broadhead.engine.memory;

import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/// The process's off-heap buffers. Large ones are kept for reuse, since touching fresh pages costs more than most
/// kernels, and go back to the system after a few idle seconds.
///
/// The collector does not see the buffers that dropped frames hold, so the pool asks for a collection when they grow.
public final class BufferPool {
    /// A test setting: fills buffers with garbage on their way in and out, so that a stale or unwritten read shows.
    private static final String POISON = "broadhead.test.poison";

    private static final long IDLE_SECONDS = 3;
    private static final long LEAST_GROWTH_TO_COLLECT = 128L << 20;

    private record Idle(long address, long since) {}

    private static final Map<Long, Deque<Idle>> IDLE = new HashMap<>();
    private static long idleBytes;
    private static long sharedBytes;
    private static long sharedLowWater;
    private static boolean trimScheduled;
    private static final AtomicLong IN_USE = new AtomicLong();

    private BufferPool() {}

    /// The bytes that running queries and reachable columns hold, with those of dropped columns not yet collected.
    public static long bytesInUse() {
        return IN_USE.get();
    }

    /// Sizes come in four steps per doubling, so a large one is a whole number of 16 KiB pages.
    static long capacityFor(long size) {
        long step = Math.max(64, Long.highestOneBit(size) / 4);
        return Math.max(64, Math.ceilDiv(size, step) * step);
    }

    static long take(long capacity) {
        Idle reused = capacity >= SystemMemory.LARGE ? reuse(capacity) : null;
        long address = reused == null ? SystemMemory.allocate(capacity) : reused.address;
        IN_USE.addAndGet(capacity);
        poison(address, capacity);
        return address;
    }

    private static synchronized @Nullable Idle reuse(long capacity) {
        Deque<Idle> sized = IDLE.get(capacity);
        Idle newest = sized == null ? null : sized.pollLast();
        idleBytes -= newest == null ? 0 : capacity;
        return newest;
    }

    static void give(long address, long capacity) {
        poison(address, capacity);
        IN_USE.addAndGet(-capacity);
        if (capacity < SystemMemory.LARGE || !keep(address, capacity)) {
            SystemMemory.free(address, capacity);
        }
    }

    private static synchronized boolean keep(long address, long capacity) {
        if (idleBytes + capacity > Math.max(8 * LEAST_GROWTH_TO_COLLECT, sharedBytes)) {
            return false;
        }
        IDLE.computeIfAbsent(capacity, _ -> new ArrayDeque<>()).addLast(new Idle(address, System.nanoTime()));
        idleBytes += capacity;
        scheduleTrim();
        return true;
    }

    private static void scheduleTrim() {
        if (!trimScheduled && idleBytes > 0) {
            trimScheduled = true;
            CompletableFuture.delayedExecutor(IDLE_SECONDS, java.util.concurrent.TimeUnit.SECONDS)
                    .execute(BufferPool::trim);
        }
    }

    private static synchronized void trim() {
        long cutoff = System.nanoTime() - Duration.ofSeconds(IDLE_SECONDS).toNanos();
        IDLE.forEach((capacity, sized) -> {
            while (!sized.isEmpty() && sized.getFirst().since - cutoff <= 0) {
                SystemMemory.free(sized.removeFirst().address, capacity);
                idleBytes -= capacity;
            }
        });
        trimScheduled = false;
        scheduleTrim();
    }

    /// Hands a buffer to the collector.
    static MemorySegment share(long address, long capacity) {
        MemorySegment segment = SystemMemory.collected(address, capacity, () -> {
            countShared(-capacity);
            give(address, capacity);
        });
        countShared(capacity);
        return segment;
    }

    /// Notes a change in the host's memory that only a collection can free, such as that of a GPU's results.
    public static synchronized void countShared(long change) {
        sharedBytes += change;
        sharedLowWater = Math.min(sharedLowWater, sharedBytes);
    }

    /// Asks for a collection if columns have grown by more than what was live before, or than the heap that a
    /// collection must walk. Its cost so stays in proportion to the work that made the garbage.
    static void collectUnderPressure() {
        Runtime runtime = Runtime.getRuntime();
        synchronized (BufferPool.class) {
            long growth = sharedBytes - sharedLowWater;
            if (growth < Math.max(LEAST_GROWTH_TO_COLLECT, sharedLowWater)
                    || growth < runtime.totalMemory() - runtime.freeMemory()) {
                return;
            }
            sharedLowWater = sharedBytes;
        }
        runtime.gc();
    }

    private static void poison(long address, long capacity) {
        if (Boolean.getBoolean(POISON)) {
            SystemMemory.at(address, capacity).fill((byte) 0xDB);
        }
    }
}
