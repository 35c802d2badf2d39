package io.broadhead.gpu.runtime;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.LongStream;

/// The dispatches of one command buffer.
final class Batch {
    private final LongStream.Builder words = LongStream.builder();
    private final Set<Allocation> used = new HashSet<>();
    private final Set<Program> programs = new HashSet<>();
    private long groups;

    long groups() {
        return groups;
    }

    /// Adds `count` of a dispatch's threadgroups, from `first` on.
    void add(Dispatch dispatch, long first, long count) {
        programs.add(dispatch.program());
        used.addAll(dispatch.used());
        groups += count;
        Buffer struct = dispatch.struct();
        words.add(dispatch.kernel()).add(first).add(count).add(Work.GROUP_SIZE);
        words.add(struct.allocation.handle).add(struct.offset).add((long) Long.BYTES * dispatch.words());
    }

    Set<Program> programs() {
        return programs;
    }

    void submit(long queue) {
        Jni.submit(
                queue,
                words.build().toArray(),
                used.stream().mapToLong(buffer -> buffer.handle).toArray());
    }
}
