package io.broadhead.engine.memory;

import java.lang.foreign.MemorySegment;

/// An uninitialized off-heap buffer on loan to one thread of a query. It goes back to the pool when it is closed or the
/// query ends, unless [#share] has made it part of a column.
public final class Block implements AutoCloseable {
    private static final long PADDING = 64;

    private final MemoryBudget budget;
    private final MemorySegment segment;

    Block(MemoryBudget budget, long capacity) {
        this.budget = budget;
        this.segment = SystemMemory.at(BufferPool.take(capacity), capacity);
    }

    /// At least the bytes that were asked for. It must not be touched after the block is closed.
    public MemorySegment segment() {
        return segment;
    }

    /// A block of `size` bytes that starts with this one's first `kept`. This one is closed.
    public Block resize(long size, long kept) {
        Block resized = budget.allocate(size);
        MemorySegment.copy(segment, 0, resized.segment, 0, kept);
        close();
        return resized;
    }

    /// Gives up the block for a segment that lives as long as it, or any slice of it, is reachable.
    ///
    /// The segment holds the first `used` bytes, then zeros up to a multiple of 64. From 64 KiB up it starts on a
    /// page, and the rest of its last 16 KiB page belongs to it.
    public MemorySegment share(long used) {
        if (2 * BufferPool.capacityFor(used) <= segment.byteSize()) {
            return resize(used, used).share(used);
        }
        if (!budget.forget(this)) {
            throw new IllegalStateException("the block is no longer on loan");
        }
        long padded = Math.ceilDiv(used, PADDING) * PADDING;
        segment.asSlice(used, padded - used).fill((byte) 0);
        return BufferPool.share(segment.address(), segment.byteSize()).asSlice(0, padded);
    }

    @Override
    public void close() {
        if (budget.forget(this)) {
            budget.release(segment.byteSize());
            BufferPool.give(segment.address(), segment.byteSize());
        }
    }
}
