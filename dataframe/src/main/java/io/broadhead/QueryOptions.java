package io.broadhead;

import io.broadhead.engine.query.Settings;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/// How a query runs. No option changes its result.
///
/// ```java
/// lf.collect(QueryOptions.defaults().withThreads(1).withMemoryLimit(256L << 20));
/// ```
public final class QueryOptions {
    private final Settings settings;

    private QueryOptions(Settings settings) {
        this.settings = settings;
    }

    /// The process's [Device], every core, three quarters of the machine's memory, and the optimizer.
    public static QueryOptions defaults() {
        return new QueryOptions(Settings.defaults());
    }

    /// Runs stages on this device. One that it cannot run stays on the CPU, and `explain` says why.
    public QueryOptions withDevice(Device device) {
        return new QueryOptions(settings.withTarget(device.target()));
    }

    /// Uses at most this many threads, the caller's included.
    public QueryOptions withThreads(int threads) {
        return new QueryOptions(new Settings(settings.target(), threads, settings.memoryLimit(), settings.optimize()));
    }

    /// Raises [LimitException] rather than take more bytes than this, the result's included.
    public QueryOptions withMemoryLimit(long bytes) {
        return new QueryOptions(
                new Settings(settings.target(), settings.threads(), OptionalLong.of(bytes), settings.optimize()));
    }

    /// With false, runs the plan as it was written.
    public QueryOptions withOptimizer(boolean optimize) {
        return new QueryOptions(new Settings(settings.target(), settings.threads(), settings.memoryLimit(), optimize));
    }

    Settings settings() {
        return settings;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof QueryOptions that && settings.equals(that.settings);
    }

    @Override
    public int hashCode() {
        return settings.hashCode();
    }

    @Override
    public String toString() {
        return "QueryOptions[device=%s, threads=%d, memoryLimit=%s, optimizer=%b]"
                .formatted(
                        Device.of(settings.target()),
                        settings.threads(),
                        settings.memoryLimit().isPresent()
                                ? settings.memoryLimit().getAsLong()
                                : "default",
                        settings.optimize());
    }
}
