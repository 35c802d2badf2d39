package io.broadhead.gpu.runtime;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.device.Target;
import io.broadhead.engine.memory.BufferPool;
import io.broadhead.expr.DeviceException;
import io.broadhead.expr.LimitException;
import io.broadhead.expr.grammar.Quoting;
import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// What stays on a device between works: the copies of columns, dictionaries and tables of constants, and the results
/// that the host has not yet read. Each stays until its source is unreachable or its room is needed.
public final class Residents {
    private static final String BUDGET_PROPERTY = "broadhead.gpu.resident";
    private static final Cleaner CLEANER = Cleaner.create();

    /// A collection must be able to free at least so much.
    private static final long LEAST_GROWTH_TO_COLLECT = 1 << 20;

    /// A source, by its identity.
    private static final class Key extends WeakReference<Object> {
        private final int hash;

        Key(Object source) {
            super(source);
            hash = System.identityHashCode(source);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other == this
                    || (other instanceof Key key && get() instanceof Object source && key.refersTo(source));
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }

    /// @param value must not refer to the source
    /// @param removal takes effect once, whoever calls it
    private record Resident(Key key, Argument value, Kept kept, Cleaner.Cleanable removal) {}

    private final Target target;
    private final boolean unified;
    private final long budget;

    /// Least recently used first.
    private final Map<Key, Resident> residents = new LinkedHashMap<>(16, 0.75f, true);

    /// How many residents point to each buffer. A result shares the text and the dictionary of its input.
    private final Map<Allocation, Integer> sharers = new HashMap<>();

    private long bytes;
    private long growthSinceCollection;

    Residents(Target target, DeviceFacts facts) {
        this.target = target;
        this.unified = facts.unified();
        this.budget = budget(facts);
    }

    private static long budget(DeviceFacts facts) {
        String asked = System.getProperty(BUDGET_PROPERTY, "");
        if (!asked.matches("\\d{0,18}")) {
            throw new DeviceException(
                    BUDGET_PROPERTY + " is " + Quoting.quote(asked) + ", and must be a number of bytes");
        }
        return asked.isEmpty() ? facts.memoryBytes() / 2 : Long.parseLong(asked);
    }

    /// What they take of the device's memory.
    public synchronized long bytes() {
        return bytes;
    }

    synchronized boolean has(Object source) {
        return residents.containsKey(new Key(source));
    }

    /// What stands for a source, if anything does. Its buffers are good until the borrower is closed.
    synchronized @Nullable Argument lend(Object source, Allocations borrower) {
        Resident resident = residents.get(new Key(source));
        if (resident == null) {
            return null;
        }
        resident.kept.lendTo(borrower);
        return resident.value;
    }

    /// Takes over the buffers, or closes them if another thread has sent the same source meanwhile.
    synchronized void add(Object source, Argument value, Kept kept) {
        Key key = new Key(source);
        if (residents.containsKey(key)) {
            kept.close();
            return;
        }
        residents.put(key, new Resident(key, value, kept, CLEANER.register(source, () -> remove(key))));
        for (Allocation allocation : kept.allocations()) {
            if (sharers.merge(allocation, 1, Integer::sum) == 1) {
                count(allocation.capacity);
            }
        }
        if (source instanceof Column column) {
            column.setDevice(target);
        }
    }

    private synchronized void remove(Key key) {
        Kept kept = requireNonNull(residents.remove(key)).kept;
        for (Allocation allocation : kept.allocations()) {
            if (sharers.merge(allocation, -1, (held, one) -> held + one == 0 ? null : held + one) == null) {
                count(-allocation.capacity);
            }
        }
        if (key.get() instanceof Column column) {
            column.setDevice(null);
        }
        kept.close();
    }

    private void count(long change) {
        bytes += change;
        growthSinceCollection += Math.max(change, 0);
        if (unified) {
            BufferPool.countShared(change);
        }
    }

    /// Frees what stands for a source whose bytes the host has.
    public synchronized void forget(Object source) {
        if (residents.get(new Key(source)) instanceof Resident resident) {
            resident.removal.clean();
        }
    }

    /// Evicts until the budget is kept, or nothing more can go.
    void trim() {
        boolean evicted = true;
        while (evicted && bytes() > budget) {
            evicted = evictOne();
        }
    }

    /// Frees the resident that has gone unused for longest, and says whether there was one. A result is first fetched,
    /// with no lock held. If that fails it stays, and whoever reads it gets the error.
    boolean evictOne() {
        if (!(oldestIdle() instanceof Resident oldest)) {
            return false;
        }
        if (isUnread(oldest.key) && collect()) {
            return true;
        }
        try {
            if (oldest.key.get() instanceof Column column) {
                var _ = column.chunks();
            }
        } catch (DeviceException | LimitException _) {
            touch(oldest.key);
            return false;
        }
        oldest.removal.clean();
        return true;
    }

    private static boolean isUnread(Key key) {
        return key.get() instanceof Column column && column.isOnlyOnDevice();
    }

    private synchronized @Nullable Resident oldestIdle() {
        return residents.values().stream()
                .filter(resident -> !resident.kept.isUsed() && resident.kept.bytes() > 0)
                .findFirst()
                .orElse(null);
    }

    private synchronized void touch(Key key) {
        var _ = residents.get(key);
    }

    /// Most old results are steps on the way to another, and no longer reachable. The collector does not see their
    /// size, so it is asked before they are fetched for no one. Says whether any has gone.
    private boolean collect() {
        long before;
        synchronized (this) {
            if (growthSinceCollection < Math.max(LEAST_GROWTH_TO_COLLECT, budget / 4)) {
                return false;
            }
            growthSinceCollection = 0;
            before = bytes;
        }
        Runtime.getRuntime().gc();
        unreachable().forEach(resident -> resident.removal.clean());
        return bytes() < before;
    }

    private synchronized List<Resident> unreachable() {
        return residents.values().stream()
                .filter(resident -> resident.key.refersTo(null))
                .toList();
    }
}
