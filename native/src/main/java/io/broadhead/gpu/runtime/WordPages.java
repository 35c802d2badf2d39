package io.broadhead.gpu.runtime;

import java.lang.foreign.MemorySegment;

/// Small arrays of words, such as arguments and counters, which share a few buffers and are sent together.
final class WordPages {
    private static final int PAGE_WORDS = 1 << 10;

    /// Each array starts on 16 bytes, which suits any element on any GPU.
    private static final int ALIGNMENT_WORDS = 2;

    private final Allocations allocations;
    private final DeviceQueue queue;
    private Allocation page = Allocation.NONE;
    private long[] words = {};
    private int used;

    WordPages(Allocations allocations, DeviceQueue queue) {
        this.allocations = allocations;
        this.queue = queue;
    }

    Buffer add(long[] values) {
        int room = Math.max(1, Math.ceilDiv(values.length, ALIGNMENT_WORDS)) * ALIGNMENT_WORDS;
        if (used + room > words.length) {
            send();
            int size = Math.max(PAGE_WORDS, room);
            page = allocations.lasting((long) Long.BYTES * size);
            words = new long[size];
        }
        System.arraycopy(values, 0, words, used, values.length);
        Buffer added = new Buffer(page, (long) Long.BYTES * used);
        used += room;
        return added;
    }

    /// A page is sent once, since kernels may then be using it.
    void send() {
        if (used > 0) {
            queue.write(page, 0, MemorySegment.ofArray(words).asSlice(0, (long) Long.BYTES * used));
            words = new long[0];
            used = 0;
        }
    }
}
