package io.broadhead.io.bytes;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.LimitException;

/// An array that is reused from page to page, and counted against a query's memory.
public final class PageBuffer {
    /// Decoders read whole words, so this many bytes can be read past any size that was asked for.
    public static final int SLACK = 32;

    private static final int MOST_BYTES = Integer.MAX_VALUE - 2 * SLACK;

    private final MemoryBudget memory;
    private byte[] bytes = {};
    /// What was asked for and counted, so that a limit does not depend on which arrays happen to be spare.
    private int capacity;

    public PageBuffer(MemoryBudget memory) {
        this.memory = memory;
    }

    /// An array of at least `size` bytes and the slack, with unknown contents.
    public byte[] take(long size) {
        if (size + SLACK > capacity) {
            if (size > MOST_BYTES) {
                throw Unreadable.unsupported("a page that decodes to more than 2 GiB");
            }
            int wanted = (int) Math.min(MOST_BYTES, size + size / 8) + SLACK;
            memory.reserve(wanted - capacity);
            try {
                bytes = wanted <= bytes.length ? bytes : SpareArrays.take(wanted);
                capacity = wanted;
            } catch (OutOfMemoryError e) {
                throw new LimitException("the Java heap has no room for a page of " + size + " bytes; raise -Xmx", e);
            }
        }
        return bytes;
    }

    /// Leaves the array to later scans. Nothing may still point into it.
    public void recycle() {
        SpareArrays.give(bytes);
        memory.release(capacity);
        bytes = new byte[0];
        capacity = 0;
    }
}
