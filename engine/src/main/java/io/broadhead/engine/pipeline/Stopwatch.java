package io.broadhead.engine.pipeline;

import org.jspecify.annotations.Nullable;

/// Charges one worker's time to whichever operator it is in. Each worker charges its share, so the meters add up to
/// about the time that passed.
final class Stopwatch {
    private final boolean enabled;
    private final int workers;
    private @Nullable Meter current;
    private long since;

    Stopwatch(boolean enabled, int workers) {
        this.enabled = enabled;
        this.workers = workers;
    }

    /// Charges `meter` from now on, and gives the one that was charged until now.
    @Nullable
    Meter switchTo(@Nullable Meter meter) {
        Meter previous = current;
        if (enabled) {
            long now = System.nanoTime();
            if (previous != null) {
                previous.addNanos((now - since) / workers);
            }
            current = meter;
            since = now;
        }
        return previous;
    }

    void count(Meter meter, int rows) {
        if (enabled) {
            meter.addRows(rows);
        }
    }
}
