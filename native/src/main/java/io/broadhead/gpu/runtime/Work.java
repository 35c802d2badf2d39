package io.broadhead.gpu.runtime;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.QueryCancelledException;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/// One thread's buffers and dispatches. Dispatches wait in order until [#run], and closing frees every
/// buffer.
public final class Work implements AutoCloseable {
    /// The threads of every threadgroup, and `GROUP_SIZE` in the shaders.
    public static final int GROUP_SIZE = 256;

    /// Metal's limit on a kernel's buffers.
    public static final int MAX_BUFFERS = 31;

    private final long device;
    private final MemoryBudget memory;
    private final List<Long> buffers = new ArrayList<>();

    /// The memory and the programs that the device knows only by address.
    private final List<Object> held = new ArrayList<>();

    private LongStream.Builder pending = LongStream.builder();
    private long reserved;

    Work(long device, MemoryBudget memory) {
        this.device = device;
        this.memory = memory;
    }

    /// A buffer whose contents are undefined. It counts against the query's memory.
    public Buffer allocate(long bytes) {
        long size = bytes == 0 ? Buffer.ALIGNMENT : bytes;
        memory.reserve(size);
        reserved += size;
        return own(Jni.allocate(device, size), size);
    }

    /// Memory for kernels to read, in place where the device can. It must not change until this work is
    /// closed.
    public Buffer wrap(MemorySegment host) {
        if (host.byteSize() == 0 || !host.isNative()) {
            return upload(host);
        }
        held.add(host);
        return own(Jni.wrap(device, host.address(), host.byteSize()), host.byteSize());
    }

    /// A buffer that starts with these words, and that kernels may change.
    public Buffer upload(long... words) {
        return upload(MemorySegment.ofArray(words));
    }

    private Buffer upload(MemorySegment host) {
        Buffer buffer = allocate(host.byteSize());
        buffer.write(host);
        return buffer;
    }

    /// Adds a dispatch of [#threadsFor] so many items, with a buffer for each of the kernel's parameters.
    public void dispatch(Program program, String kernel, int items, Buffer... arguments) {
        if (items > 0) {
            held.add(program);
            pending.add(program.kernel(kernel))
                    .add(Math.ceilDiv(items, GROUP_SIZE))
                    .add(GROUP_SIZE)
                    .add(arguments.length);
            for (Buffer argument : arguments) {
                pending.add(argument.handle).add(argument.offset);
            }
        }
    }

    /// The threads of as many whole threadgroups as give one to each item.
    public static long threadsFor(int items) {
        return (long) Math.ceilDiv(items, GROUP_SIZE) * GROUP_SIZE;
    }

    /// Runs the waiting dispatches in one round trip.
    ///
    /// @throws QueryCancelledException if this thread is interrupted
    public void run() {
        long[] dispatches = pending.build().toArray();
        pending = LongStream.builder();
        if (Thread.currentThread().isInterrupted()) {
            throw new QueryCancelledException("the query was cancelled");
        }
        if (dispatches.length > 0) {
            try {
                Jni.run(device, dispatches);
            } finally {
                Reference.reachabilityFence(held);
            }
        }
    }

    @Override
    public void close() {
        buffers.forEach(Jni::release);
        buffers.clear();
        held.clear();
        memory.release(reserved);
        reserved = 0;
    }

    private Buffer own(long handle, long bytes) {
        buffers.add(handle);
        return new Buffer(handle, 0, bytes);
    }
}
