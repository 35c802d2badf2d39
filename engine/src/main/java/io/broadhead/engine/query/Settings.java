package io.broadhead.engine.query;

import io.broadhead.engine.device.Target;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.simd.Simd;
import io.broadhead.expr.InvalidQueryException;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/// How a query runs.
///
/// @param target the device that was asked for, or null to leave the choice to the engine
public record Settings(@Nullable Target target, int threads, OptionalLong memoryLimit, boolean optimize) {
    public Settings {
        if (threads < 1) {
            throw new InvalidQueryException("a query needs at least 1 thread, not " + threads);
        }
        if (memoryLimit.orElse(1) < 1) {
            throw new InvalidQueryException("a memory limit must be at least 1 byte, not " + memoryLimit.getAsLong());
        }
    }

    public static Settings defaults() {
        return new Settings(null, Runtime.getRuntime().availableProcessors(), OptionalLong.empty(), true);
    }

    /// What one run shares, for the calling thread. The caller closes its memory.
    public Context newContext() {
        return new Context(new MemoryBudget(memoryLimit), threads, Simd.best(), Thread.currentThread());
    }

    public Settings withTarget(@Nullable Target device) {
        return new Settings(device, threads, memoryLimit, optimize);
    }
}
