package io.broadhead.engine.pipeline;

import java.time.Duration;
import java.util.concurrent.atomic.LongAdder;

/// The rows that an operator gave and the time that it took.
public final class Meter {
    private final LongAdder rows = new LongAdder();
    private final LongAdder nanos = new LongAdder();

    public void addRows(long count) {
        rows.add(count);
    }

    public void addNanos(long elapsed) {
        nanos.add(elapsed);
    }

    public long rows() {
        return rows.sum();
    }

    public Duration time() {
        return Duration.ofNanos(nanos.sum());
    }
}
