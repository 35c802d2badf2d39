package io.broadhead.gpu.runtime;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DeviceException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// The buffers of one [Work].
///
/// Dispatches run in order, so a later one may write a buffer that an earlier one has done with, although neither has
/// run yet. The host writes at once, and so never gets such a buffer.
final class Allocations implements AutoCloseable {
    private final long device;
    private final MemoryBudget memory;

    /// In the order in which they were asked for.
    private final List<Allocation> scratch = new ArrayList<>();

    private final List<Allocation> spent = new ArrayList<>();
    private final List<Allocation> lasting = new ArrayList<>();
    private final Map<Allocation, MemorySegment> wrapped = new HashMap<>();

    Allocations(long device, MemoryBudget memory) {
        this.device = device;
        this.memory = memory;
    }

    /// For kernels to write.
    Allocation scratch(long bytes) {
        Allocation allocation = spent.stream()
                .filter(unused -> unused.bytes() == bytes)
                .findAny()
                .orElseGet(() -> fresh(bytes));
        spent.remove(allocation);
        scratch.add(allocation);
        return allocation;
    }

    /// For the host to write.
    Allocation lasting(long bytes) {
        lasting.add(fresh(bytes));
        return lasting.getLast();
    }

    Allocation wrap(MemorySegment host) {
        Allocation allocation = Allocation.of(Jni.wrap(device, host.address(), host.byteSize()), host.byteSize());
        wrapped.put(allocation, host);
        return allocation;
    }

    private Allocation fresh(long bytes) {
        memory.reserve(bytes);
        try {
            return Allocation.of(Jni.allocate(device, bytes), bytes);
        } catch (DeviceException e) {
            memory.release(bytes);
            throw e;
        }
    }

    int mark() {
        return scratch.size();
    }

    /// Gives up the scratch that was asked for since the mark, but for what is kept.
    void spendSince(int mark, Set<Allocation> kept) {
        List<Allocation> since = scratch.subList(mark, scratch.size());
        since.stream().filter(allocation -> !kept.contains(allocation)).forEach(spent::add);
        since.retainAll(kept);
    }

    /// It may be called only while no dispatch waits.
    void releaseSpent() {
        release(spent);
    }

    @Override
    public void close() {
        List.of(scratch, spent, lasting).forEach(this::release);
        wrapped.keySet().forEach(allocation -> Jni.release(allocation.handle()));
        wrapped.clear();
    }

    private void release(List<Allocation> allocations) {
        for (Allocation allocation : allocations) {
            Jni.release(allocation.handle());
            memory.release(allocation.bytes());
        }
        allocations.clear();
    }
}
