package io.broadhead.gpu.runtime;

import io.broadhead.engine.schedule.Context;
import io.broadhead.gpu.codegen.Shader;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Supplier;

/// One thread's buffers and dispatches on a device. Dispatches wait in order, for one command buffer, until the host
/// reads something. Closing frees every buffer.
public final class Work implements AutoCloseable {
    /// The threads of every threadgroup, and `GROUP_SIZE` in the shaders.
    public static final int GROUP_SIZE = 256;

    /// From so many rows on, a round trip costs less than work on rows that turn out not to be there.
    private static final int ROWS_WORTH_A_TRIP = 1 << 20;

    private final Gpu gpu;
    private final Context context;
    private final Allocations allocations;
    private final WordPages pages;
    private Commands commands;
    private Buffer failure = Buffer.NONE;

    Work(Gpu gpu, Context context) {
        this.gpu = gpu;
        this.context = context;
        this.allocations = new Allocations(gpu.handle(), context.memory());
        this.pages = new WordPages(allocations);
        this.commands = new Commands(pages);
    }

    public Context context() {
        return context;
    }

    /// A buffer for kernels to write, whose contents are undefined. It counts against the query's memory.
    public Buffer allocate(long bytes) {
        return new Buffer(allocations.scratch(Math.max(bytes, 1)), 0);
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
        if (host.byteSize() > 0 && host.isNative()) {
            return new Buffer(allocations.wrap(host), 0);
        }
        Allocation copy = allocations.lasting(Math.max(host.byteSize(), 1));
        copy.write(0, host);
        return new Buffer(copy, 0);
    }

    /// A buffer that starts with these words, which kernels may change. It lasts until this work is closed.
    public Buffer words(long... values) {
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
        if (items > 0) {
            int groups = Math.toIntExact(Math.ceilDiv(items, GROUP_SIZE));
            commands.add(gpu.compile(kernel.shader()), kernel.name(), groups, List.of(arguments));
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
        context.checkCancelled();
        pages.send();
        Commands waiting = commands;
        commands = new Commands(pages);
        if (!waiting.isEmpty()) {
            waiting.run(gpu.handle());
            allocations.releaseSpent();
            if (failure.isPresent() && readLongs(failure, 1)[0] != 0) {
                throw new Declined("a row failed");
            }
        }
    }

    /// Fills memory from the start of a buffer, once the waiting dispatches have run.
    public void read(Buffer from, MemorySegment to) {
        run();
        from.allocation.read(from.offset, to);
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

    @Override
    public void close() {
        allocations.close();
    }
}
