package io.broadhead.gpu.runtime;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.LimitException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/// The buffers of one [Work].
///
/// Dispatches run in order, so a later one may write a buffer that an earlier one has done with, although neither has
/// run yet. The host writes at once, and so never gets such a buffer.
final class Allocations implements AutoCloseable {
    private final DeviceMemory device;
    private final MemoryBudget budget;

    /// All of them, each with the bytes that it counts against the query.
    private final Map<Allocation, Long> held = new HashMap<>();

    /// In the order in which they were asked for.
    private final List<Allocation> scratch = new ArrayList<>();

    private final List<Allocation> spent = new ArrayList<>();
    private final List<Runnable> atClose = new ArrayList<>();

    Allocations(DeviceMemory device, MemoryBudget budget) {
        this.device = device;
        this.budget = budget;
    }

    /// For kernels to write.
    Allocation scratch(long bytes) {
        Allocation allocation =
                spent.stream().filter(unused -> unused.bytes == bytes).findAny().orElseGet(() -> lasting(bytes));
        spent.remove(allocation);
        scratch.add(allocation);
        return allocation;
    }

    /// For the host to write.
    Allocation lasting(long bytes) {
        budget.reserve(bytes);
        try {
            Allocation allocation = device.allocate(bytes);
            held.put(allocation, bytes);
            return allocation;
        } catch (RuntimeException e) {
            budget.release(bytes);
            throw e;
        }
    }

    /// Takes over one hold on a buffer that does not count against the query.
    Allocation adopt(Allocation allocation) {
        if (held.putIfAbsent(allocation, 0L) != null) {
            allocation.drop();
        }
        return allocation;
    }

    /// Makes the buffers that an argument points to outlive these.
    Kept keep(Argument argument) {
        Kept kept =
                new Kept(Reached.from(argument).stream().map(this::requireHeld).toList());
        kept.lendTo(this);
        return kept;
    }

    /// Memory that is wrapped in place takes none of the device's, but one command buffer can reach only so much.
    void requireRoom() {
        device.requireReach(
                held.keySet().stream().mapToLong(allocation -> allocation.bytes).sum()
                        - spent.stream().mapToLong(unused -> unused.bytes).sum());
    }

    /// Stops a freed buffer, which may be another thread's by now, from reaching the device.
    Allocation requireHeld(Allocation allocation) {
        if (!held.containsKey(allocation)) {
            throw new IllegalStateException("a buffer is used after its scope or its work has ended");
        }
        return allocation;
    }

    /// What they take of the device's memory, but for what is spent.
    long deviceBytes() {
        return capacity(held.keySet()) - capacity(spent);
    }

    /// Whether the query may have so many more bytes, once what is spent is released.
    boolean mayReserve(long bytes) {
        long more = Math.max(
                0, bytes - spent.stream().mapToLong(unused -> unused.bytes).sum());
        try {
            budget.reserve(more);
            budget.release(more);
            return true;
        } catch (LimitException _) {
            return false;
        }
    }

    static long capacity(Collection<Allocation> allocations) {
        return allocations.stream().mapToLong(allocation -> allocation.capacity).sum();
    }

    int mark() {
        return scratch.size();
    }

    /// Gives up the scratch that was asked for since the mark, but for what is needed or is [Kept].
    void spendSince(int mark, Set<Allocation> needed) {
        scratch.subList(mark, scratch.size())
                .removeIf(
                        allocation -> !needed.contains(allocation) && !allocation.isShared() && spent.add(allocation));
    }

    boolean hasSpent() {
        return !spent.isEmpty();
    }

    /// It may be called only while no dispatch waits or runs.
    void releaseSpent() {
        spent.forEach(this::release);
        spent.clear();
    }

    @Override
    public void close() {
        List.copyOf(held.keySet()).forEach(this::release);
        atClose.forEach(Runnable::run);
    }

    void onClose(Runnable action) {
        atClose.add(action);
    }

    private void release(Allocation allocation) {
        budget.release(Objects.requireNonNull(held.remove(allocation)));
        allocation.drop();
    }
}
