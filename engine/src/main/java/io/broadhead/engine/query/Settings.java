package io.broadhead.engine.query;

import io.broadhead.engine.column.Column;
import io.broadhead.engine.device.Target;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.route.AutoDevice;
import io.broadhead.engine.route.ProcessSetting;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.simd.Simd;
import io.broadhead.expr.DeviceException;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.grammar.Quoting;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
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

    /// The process's device, every core, no memory limit of its own, and the optimizer.
    public static Settings defaults() {
        return new Settings(processTarget(), Runtime.getRuntime().availableProcessors(), OptionalLong.empty(), true);
    }

    /// Whether a query with the default settings might put its work on these columns on a GPU.
    public static boolean mayUseGpu(List<Column> columns) {
        Target asked = processTarget();
        if (asked != null) {
            return asked != Target.CPU;
        }
        return AutoDevice.current().orElse(null) instanceof AutoDevice device
                && device.trouble().isEmpty()
                && columns.stream().anyMatch(column -> column.isOnlyOnDevice() || device.mayWin(column.length()));
    }

    private static @Nullable Target processTarget() {
        String name = ProcessSetting.DEVICE.value();
        if (name == null || name.equalsIgnoreCase("auto")) {
            return null;
        }
        return Stream.of(Target.values())
                .filter(target -> target.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new DeviceException(ProcessSetting.DEVICE + " is " + Quoting.quote(name)
                        + ", and must be auto, cpu, metal or cuda"));
    }

    /// What one run shares, for the calling thread. The caller closes its memory.
    public Context newContext() {
        return new Context(new MemoryBudget(memoryLimit), threads, Simd.best(), Thread.currentThread());
    }

    public Settings withTarget(@Nullable Target device) {
        return new Settings(device, threads, memoryLimit, optimize);
    }
}
