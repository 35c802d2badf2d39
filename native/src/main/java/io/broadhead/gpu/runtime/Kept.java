package io.broadhead.gpu.runtime;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/// Buffers that outlive the [Work] that made them, for [Residents] to lend to other works.
final class Kept {
    private final List<Allocation> allocations;
    private final AtomicInteger users = new AtomicInteger();

    Kept(List<Allocation> allocations) {
        this.allocations = allocations;
        allocations.forEach(Allocation::hold);
    }

    /// What it takes of the device's memory. Memory that is wrapped in place takes none.
    long bytes() {
        return Allocations.capacity(allocations);
    }

    List<Allocation> allocations() {
        return allocations;
    }

    /// Whether a work that is still open has made it or uses it.
    boolean isUsed() {
        return users.get() > 0;
    }

    void lendTo(Allocations borrower) {
        allocations.forEach(Allocation::hold);
        allocations.forEach(borrower::adopt);
        users.incrementAndGet();
        borrower.onClose(users::decrementAndGet);
    }

    /// Frees the buffers as soon as no work uses them. It must be the last call, and be made once.
    void close() {
        allocations.forEach(Allocation::drop);
    }
}
