package io.broadhead.engine.memory;

import com.sun.management.OperatingSystemMXBean;
import io.broadhead.expr.LimitException;
import java.lang.management.ManagementFactory;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/// The memory that one query may use, on the heap and off it. Its workers share it.
///
/// Closing it returns every block still on loan, so it is closed only once all workers have stopped.
public final class MemoryBudget implements AutoCloseable {
    /// Below this the machine's size is not looked up, which spares small queries the management classes.
    private static final long SURELY_AVAILABLE = 256L << 20;

    private static final class Machine {
        static final long SHARE =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize() / 4 * 3;
    }

    private final OptionalLong limit;
    private final @Nullable MemoryBudget parent;
    private final Set<MemoryBudget> children = ConcurrentHashMap.newKeySet();
    private final AtomicLong reserved = new AtomicLong();
    private final Set<Block> onLoan = ConcurrentHashMap.newKeySet();

    /// With no limit given, it is three quarters of the machine's or the container's memory.
    public MemoryBudget(OptionalLong limit) {
        this(limit, null);
    }

    private MemoryBudget(OptionalLong limit, @Nullable MemoryBudget parent) {
        this.limit = limit;
        this.parent = parent;
        BufferPool.collectUnderPressure();
    }

    /// A part of this budget for things that are dropped together. Closing it gives all its bytes back.
    public MemoryBudget child() {
        MemoryBudget child = new MemoryBudget(limit, this);
        children.add(child);
        return child;
    }

    public static MemoryBudget byDefault() {
        return new MemoryBudget(OptionalLong.empty());
    }

    /// Counts bytes that the caller is about to allocate on the heap.
    ///
    /// @throws LimitException if that would pass the limit
    public void reserve(long bytes) {
        if (parent != null) {
            parent.reserve(bytes);
            reserved.addAndGet(bytes);
            return;
        }
        long total = reserved.addAndGet(bytes);
        long most = limit.orElseGet(() -> total <= SURELY_AVAILABLE ? SURELY_AVAILABLE : Machine.SHARE);
        if (total > most) {
            release(bytes);
            throw new LimitException("the query needs more than its memory limit of " + format(most)
                    + "; read fewer rows or columns, or raise the limit with QueryOptions.withMemoryLimit");
        }
    }

    public void release(long bytes) {
        reserved.addAndGet(-bytes);
        if (parent != null) {
            parent.release(bytes);
        }
    }

    /// Borrows a buffer of at least `size` bytes.
    public Block allocate(long size) {
        long capacity = BufferPool.capacityFor(size);
        reserve(capacity);
        Block block = new Block(this, capacity);
        onLoan.add(block);
        return block;
    }

    /// The bytes that a query with this limit, or with none, may use.
    public static long mostBytes(OptionalLong limit) {
        return limit.orElseGet(() -> Machine.SHARE);
    }

    /// The limit that was given, if one was.
    public OptionalLong limit() {
        return limit;
    }

    /// The bytes that are counted now.
    public long reserved() {
        return reserved.get();
    }

    /// Whether closing it would give any block back.
    public boolean hasLoans() {
        return !onLoan.isEmpty() || !children.isEmpty();
    }

    boolean forget(Block block) {
        return onLoan.remove(block);
    }

    @Override
    public void close() {
        children.forEach(MemoryBudget::close);
        onLoan.forEach(Block::close);
        if (parent != null && parent.children.remove(this)) {
            release(reserved.get());
        }
    }

    static String format(long bytes) {
        return bytes < 10 << 20 ? bytes + " bytes" : (bytes >> 20) + " MiB";
    }
}
