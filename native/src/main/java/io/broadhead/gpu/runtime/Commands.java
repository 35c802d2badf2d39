package io.broadhead.gpu.runtime;

import java.lang.ref.Reference;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/// The dispatches that wait for one command buffer.
final class Commands {
    private final WordPages pages;
    private final LongStream.Builder dispatches = LongStream.builder();
    private final Set<Allocation> used = new HashSet<>();

    /// The device knows them only by their handles.
    private final Set<Program> programs = new HashSet<>();

    Commands(WordPages pages) {
        this.pages = pages;
    }

    boolean isEmpty() {
        return programs.isEmpty();
    }

    void add(Program program, String kernel, int groups, List<Argument> arguments) {
        long handle = program.kernel(kernel);
        long[] words = encode(arguments);
        Buffer struct = use(pages.add(words));
        programs.add(program);
        dispatches.add(handle).add(groups).add(Work.GROUP_SIZE);
        dispatches.add(struct.allocation.handle()).add(struct.offset).add((long) Long.BYTES * words.length);
    }

    void run(long device) {
        long[] handles = used.stream().mapToLong(Allocation::handle).toArray();
        try {
            Jni.run(device, dispatches.build().toArray(), handles);
        } finally {
            Reference.reachabilityFence(programs);
        }
    }

    private Buffer use(Buffer buffer) {
        if (buffer.isPresent()) {
            used.add(buffer.allocation);
        }
        return buffer;
    }

    private long[] encode(List<? extends Argument> arguments) {
        LongStream.Builder encoded = LongStream.builder();
        Argument.struct(arguments).writeTo(new Argument.Words() {
            @Override
            public void word(long value) {
                encoded.add(value);
            }

            @Override
            public void address(Buffer buffer) {
                encoded.add(use(buffer).allocation.address() + buffer.offset);
            }

            @Override
            public void array(List<? extends Argument> items) {
                address(items.isEmpty() ? Buffer.NONE : pages.add(encode(items)));
            }

            @Override
            public void late(Supplier<? extends Argument> argument) {
                argument.get().writeTo(this);
            }
        });
        return encoded.build().toArray();
    }
}
