package io.broadhead.engine.pipeline;

import io.broadhead.engine.column.Batch;
import java.util.function.Predicate;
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

    /// Adds the rows of each batch to a meter, and passes the batch on.
    Predicate<Batch> counting(Meter meter, Predicate<Batch> next) {
        if (!enabled) {
            return next;
        }
        return batch -> {
            meter.addRows(batch.size());
            return next.test(batch);
        };
    }
}
