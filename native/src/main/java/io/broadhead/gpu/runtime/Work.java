package io.broadhead.gpu.runtime;

import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.DeviceException;
import io.broadhead.expr.LimitException;
import io.broadhead.gpu.codegen.Shader;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Supplier;

/// One thread's buffers and dispatches on a device. Dispatches wait in order, for one command buffer, until the host
/// reads something or they are too many for one. Closing frees every buffer that is not [resident][#resident].
public final class Work implements AutoCloseable {
    /// The threads of every threadgroup, and `GROUP_SIZE` in the shaders.
    public static final int GROUP_SIZE = 256;

    /// From so many rows on, a round trip costs less than work on rows that turn out not to be there.
    private static final int ROWS_WORTH_A_TRIP = 1 << 20;

    /// From so many bytes on, a copy to a discrete GPU is long enough for the waiting dispatches to run beside it.
    private static final long BYTES_WORTH_AN_OVERLAP = 1 << 20;

    private final Gpu gpu;
    private final Context context;
    private final Traffic traffic;
    private final DeviceQueue queue;
    private final Allocations allocations;
    private final WordPages pages;
    private final Arrivals arrivals;
    private Batch waiting = new Batch();
    private Buffer failure = Buffer.NONE;
    private boolean closed;

    Work(Gpu gpu, Context context, Traffic traffic, DeviceQueue queue) {
        this.traffic = traffic;
        this.gpu = gpu;
        this.context = context;
        this.queue = queue;
        this.allocations = new Allocations(gpu.memory(), context.memory());
        this.pages = new WordPages(allocations, queue);
        this.arrivals = new Arrivals(gpu.residents(), allocations);
    }

    public Gpu gpu() {
        return gpu;
    }

    public Context context() {
        return context;
    }

    public Traffic traffic() {
        return traffic;
    }

    /// Whether so many more bytes fit the query's memory, and would fit the device if this work had it to itself.
    public boolean fits(long bytes) {
        return bytes <= gpu.facts().memoryBytes() - allocations.deviceBytes() && allocations.mayReserve(bytes);
    }

    /// A buffer for kernels to write, whose contents are undefined. It counts against the query's memory.
    public Buffer allocate(long bytes) {
        return withRoom(() -> allocations.scratch(Math.max(bytes, 1)));
    }

    /// Scratch that was given up is freed only after a round trip, which is worth taking before giving up.
    private Buffer withRoom(Supplier<Allocation> allocate) {
        requireOpen();
        try {
            return new Buffer(allocate.get(), 0);
        } catch (NoRoom | DeviceException | LimitException e) {
            if (!allocations.hasSpent()) {
                throw e;
            }
            run();
            return new Buffer(allocate.get(), 0);
        }
    }

    /// A buffer of so many 32-bit words.
    public Buffer allocateInts(long count) {
        return allocate(Integer.BYTES * count);
    }

    public Buffer allocateLongs(long count) {
        return allocate(Long.BYTES * count);
    }

    /// A bitmap of whole 32-bit words.
    public Buffer allocateBits(long count) {
        return allocateInts(Math.ceilDiv(count, Integer.SIZE));
    }

    /// Memory for kernels to read, in place where the device can. It must not change until this work is closed.
    public Buffer wrap(MemorySegment host) {
        requireOpen();
        Allocation inPlace = gpu.memory().wrap(host);
        return inPlace == null ? upload(List.of(host)) : new Buffer(allocations.adopt(inPlace), 0);
    }

    /// Whether [#wrap] would spare this memory a copy.
    public boolean wrapsInPlace(MemorySegment host) {
        return gpu.memory().wrapsInPlace(host);
    }

    /// A copy of the parts, end to end, which lasts until this work is closed. Like the memory that it copies, it does
    /// not count against the query's.
    public Buffer upload(List<MemorySegment> parts) {
        long bytes = parts.stream().mapToLong(MemorySegment::byteSize).sum();
        Buffer copy = withRoom(() -> allocations.adopt(gpu.memory().allocate(Math.max(bytes, 1))));
        if (bytes >= BYTES_WORTH_AN_OVERLAP && !gpu.facts().unified()) {
            submit();
        }
        long offset = 0;
        for (MemorySegment part : parts) {
            queue.write(copy.allocation, offset, part);
            offset += part.byteSize();
        }
        count(bytes, 0);
        return copy;
    }

    private void count(long sent, long fetched) {
        traffic.add(sent, fetched);
        gpu.traffic().add(sent, fetched);
    }

    /// What stands on the device for an object that never changes. It is made unless an earlier work left it there.
    /// It must not refer to the source. Its buffers last as long as this work, and do not change once that has run.
    public <T extends Argument> T resident(Object source, Class<T> type, Supplier<T> send) {
        requireOpen();
        return type.cast(arrivals.of(source, send));
    }

    public boolean isResident(Object source) {
        return arrivals.has(source);
    }

    /// A buffer that starts with these words, which kernels may change. It lasts until this work is closed.
    public Buffer words(long... values) {
        requireOpen();
        return pages.add(values);
    }

    /// A count of zero, for a kernel to set.
    public Count counter(int most) {
        return new Count(most, words(0));
    }

    /// The word that a kernel sets when a row fails. The next read then throws [Declined]. The dispatches before that
    /// still run, so the row must leave values that are safe to follow.
    public Buffer failure() {
        if (!failure.isPresent()) {
            failure = words(0);
        }
        return failure;
    }

    /// Adds a dispatch of as many whole threadgroups as give a thread to each item, if there is any.
    public void dispatch(Shader.Kernel kernel, long items, Argument... arguments) {
        if (items <= 0) {
            return;
        }
        requireOpen();
        Dispatch dispatch = Dispatch.of(gpu.compile(kernel.shader()), kernel.name(), List.of(arguments), pages);
        dispatch.used().forEach(allocations::requireHeld);
        long groups = Math.toIntExact(Math.ceilDiv(items, GROUP_SIZE));
        long most = gpu.facts().threadsPerBatch() / GROUP_SIZE;
        for (long first = 0; first < groups; first += most) {
            long count = Math.min(most, groups - first);
            if (waiting.groups() + count > most) {
                submit();
            }
            waiting.add(dispatch, first, count);
        }
    }

    /// Starts the waiting dispatches, and goes on while they run.
    private void submit() {
        requireOpen();
        context.checkCancelled();
        pages.send();
        if (waiting.groups() > 0) {
            Batch batch = waiting;
            waiting = new Batch();
            queue.submit(batch);
        }
    }

    /// Does some work, and then gives up each buffer that it allocated and that its result does not point to.
    public <T extends Argument> T scoped(Supplier<T> work) {
        int mark = allocations.mark();
        T result = work.get();
        allocations.spendSince(mark, Reached.from(result));
        return result;
    }

    /// Runs the waiting dispatches in one round trip.
    ///
    /// @throws Declined if a row has failed
    /// @throws QueryCancelledException if the query was cancelled
    public void run() {
        submit();
        boolean ran = arrivals.await(queue);
        allocations.releaseSpent();
        if (ran && failure.isPresent() && readLongs(failure, 1)[0] != 0) {
            throw new Declined("a row failed");
        }
    }

    /// Fills memory from the start of a buffer, once the waiting dispatches have run.
    public void read(Buffer from, MemorySegment to) {
        run();
        if (to.byteSize() > 0) {
            queue.read(allocations.requireHeld(from.allocation), from.offset, to);
            count(0, to.byteSize());
        }
    }

    public long[] readLongs(Buffer from, int count) {
        long[] words = new long[count];
        read(from, MemorySegment.ofArray(words));
        return words;
    }

    public int[] readInts(Buffer from, int count) {
        int[] words = new int[count];
        read(from, MemorySegment.ofArray(words));
        return words;
    }

    /// The count itself, which may take a round trip.
    public int settle(Count count) {
        return count.exact().isPresent() ? readInts(count.exact(), 1)[0] : count.most();
    }

    /// The count, settled if it may be large. It is for operators whose cost follows [Count#most].
    public Count tighten(Count count) {
        return count.most() < ROWS_WORTH_A_TRIP ? count : Count.of(settle(count));
    }

    /// Its queue may be another thread's once it is closed.
    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("the work is closed");
        }
    }

    /// Waits for what the device has started, since that still uses the buffers.
    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        try {
            queue.finish();
        } finally {
            allocations.close();
            gpu.retire(queue);
        }
        arrivals.trim();
    }
}
