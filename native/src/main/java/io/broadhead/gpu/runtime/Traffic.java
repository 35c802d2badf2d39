package io.broadhead.gpu.runtime;

import java.util.concurrent.atomic.LongAdder;

/// The bytes that were copied between the host and a device. Memory that is wrapped in place and kernels' arguments
/// are not among them.
public final class Traffic {
    private final LongAdder sent = new LongAdder();
    private final LongAdder fetched = new LongAdder();

    public long sent() {
        return sent.sum();
    }

    public long fetched() {
        return fetched.sum();
    }

    void add(long sentBytes, long fetchedBytes) {
        sent.add(sentBytes);
        fetched.add(fetchedBytes);
    }
}
