package io.broadhead.gpu.runtime;

import java.lang.foreign.MemorySegment;

/// Small arrays of words, such as arguments and counters, which share a few buffers and are sent together.
final class WordPages {
    private static final int PAGE_WORDS = 1 << 11;

    /// Each array starts on 16 bytes, which suits any element on any GPU.
    private static final int ALIGNMENT_WORDS = 2;

    private final Allocations allocations;
    private Allocation page = Buffer.NONE.allocation;
    private long[] words = {};
    private int sent;
    private int used;

    WordPages(Allocations allocations) {
        this.allocations = allocations;
    }

    Buffer add(long[] values) {
        int room = Math.max(1, Math.ceilDiv(values.length, ALIGNMENT_WORDS)) * ALIGNMENT_WORDS;
        if (used + room > words.length) {
            send();
            int size = Math.max(PAGE_WORDS, room);
            page = allocations.lasting((long) Long.BYTES * size);
            words = new long[size];
            sent = 0;
            used = 0;
        }
        System.arraycopy(values, 0, words, used, values.length);
        Buffer added = new Buffer(page, (long) Long.BYTES * used);
        used += room;
        return added;
    }

    /// Each word is sent once, since kernels may then change it.
    void send() {
        long from = (long) Long.BYTES * sent;
        page.write(from, MemorySegment.ofArray(words).asSlice(from, (long) Long.BYTES * (used - sent)));
        sent = used;
    }
}
