package io.broadhead.gpu;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.device.Backend;
import io.broadhead.engine.device.Stage;
import io.broadhead.engine.device.Target;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.gpu.codegen.Dialect;
import io.broadhead.gpu.codegen.StageCode;
import io.broadhead.gpu.operator.StageRunner;
import io.broadhead.gpu.runtime.Gpu;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/// Generates a stage's kernels and runs them on a device that has passed its check.
abstract sealed class GpuBackend implements Backend permits MetalBackend, CudaBackend {
    /// A device is never closed, so one that fails its check is kept and not opened again.
    private static final Map<Target, Gpu> OPENED = new ConcurrentHashMap<>();

    private static final Map<Target, Gpu> CHECKED = new ConcurrentHashMap<>();

    private final Target target;
    private final Dialect dialect;

    GpuBackend(Target target, Dialect dialect) {
        this.target = target;
        this.dialect = dialect;
    }

    @Override
    public Target target() {
        return target;
    }

    @Override
    public Optional<String> refusal(Stage stage) {
        return StageCode.refusal(stage);
    }

    @Override
    public String source(Stage stage) {
        return StageCode.of(stage).source(dialect);
    }

    @Override
    public String open() {
        return gpu().name();
    }

    @Override
    public Optional<Table> run(Stage stage, Table input, MemoryBudget memory) {
        Gpu gpu = gpu();
        StageCode code = StageCode.of(stage);
        return StageRunner.run(gpu, gpu.compile(code.source(dialect)), code, input, memory);
    }

    private Gpu gpu() {
        return CHECKED.computeIfAbsent(target, _ -> {
            Gpu gpu = OPENED.computeIfAbsent(target, Gpu::open);
            SelfCheck.verify(gpu, SelfCheck.source(dialect));
            return gpu;
        });
    }
}
