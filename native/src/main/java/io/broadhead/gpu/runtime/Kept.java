package io.broadhead.gpu.runtime;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/// Buffers that outlive the [Work] that made them, for other works to [use][Work#use]. Any thread may close it.
public final class Kept implements AutoCloseable {
    private final List<Allocation> allocations;
    private final AtomicInteger users = new AtomicInteger();
    private boolean closed;

    Kept(List<Allocation> allocations) {
        this.allocations = allocations;
        allocations.forEach(Allocation::hold);
    }

    /// What it takes of the device's memory. Memory that is wrapped in place takes none.
    public long bytes() {
        return Allocations.capacity(allocations);
    }

    List<Allocation> allocations() {
        return allocations;
    }

    /// Whether a work that is still open has made it or uses it.
    public boolean isUsed() {
        return users.get() > 0;
    }

    synchronized boolean lendTo(Allocations borrower) {
        if (!closed) {
            allocations.forEach(Allocation::hold);
            allocations.forEach(borrower::adopt);
            users.incrementAndGet();
            borrower.onClose(users::decrementAndGet);
        }
        return !closed;
    }

    /// Frees the buffers as soon as no work uses them.
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            allocations.forEach(Allocation::drop);
        }
    }
}
