package io.broadhead.gpu;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.device.Backend;
import io.broadhead.engine.device.Fragment;
import io.broadhead.engine.device.Operation;
import io.broadhead.engine.device.Target;
import io.broadhead.engine.schedule.Context;
import io.broadhead.gpu.codegen.Dialect;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.codegen.UnsupportedStageException;
import io.broadhead.gpu.runtime.Declined;
import io.broadhead.gpu.runtime.Gpu;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Generates an operation's kernels and runs them on a device that has passed its check.
public abstract sealed class GpuBackend implements Backend permits MetalBackend, CudaBackend {
    private record Identity(Target target, String pose) {}

    /// A device is never closed, so one that fails its check is kept and not opened again.
    private static final Map<Identity, Gpu> OPENED = new ConcurrentHashMap<>();

    private static final Map<Identity, Gpu> CHECKED = new ConcurrentHashMap<>();

    private static final int MOST_PROGRAMS_NOTED = 1 << 16;

    private final Target target;
    private final Dialect dialect;
    private final Set<Integer> programsRun = ConcurrentHashMap.newKeySet();

    GpuBackend(Target target, Dialect dialect) {
        this.target = target;
        this.dialect = dialect;
    }

    @Override
    public Target target() {
        return target;
    }

    @Override
    public Optional<String> refusal(Operation operation) {
        try {
            var _ = Operators.of(operation);
            return Optional.empty();
        } catch (UnsupportedStageException e) {
            return Optional.ofNullable(e.getMessage());
        }
    }

    @Override
    public List<String> sources(Operation operation) {
        return Operators.of(operation).shaders().stream().map(dialect::program).toList();
    }

    @Override
    public Set<Integer> newPrograms(Operation operation) {
        return programs(operation)
                .filter(program -> !programsRun.contains(program))
                .collect(Collectors.toSet());
    }

    private static Stream<Integer> programs(Operation operation) {
        return Operators.of(operation).shaders().stream().map(Shader::hashCode);
    }

    private void noteRun(Fragment fragment) {
        if (fragment instanceof Fragment.Applied applied) {
            if (programsRun.size() >= MOST_PROGRAMS_NOTED) {
                programsRun.clear();
            }
            programs(applied.operation()).forEach(programsRun::add);
            applied.inputs().forEach(this::noteRun);
        }
    }

    @Override
    public String open() {
        return gpu().name();
    }

    @Override
    public String describe() {
        return gpu().facts().describe();
    }

    @Override
    public double copyBytesPerSecond(long bytes) {
        return Bandwidth.measure(gpu(), bytes);
    }

    @Override
    public Optional<Table> run(Fragment fragment, Context context) {
        try {
            Table result = FragmentRunner.run(gpu(), fragment, context);
            noteRun(fragment);
            return Optional.of(result);
        } catch (Declined declined) {
            fragment.startAgain();
            fragment.note(target + " left it to the CPU: " + declined.getMessage());
            return Optional.empty();
        }
    }

    /// The device, which is opened and checked when first asked for.
    ///
    /// @throws DeviceException if there is none, or it fails its check
    public Gpu gpu() {
        return CHECKED.computeIfAbsent(new Identity(target, Gpu.pose()), identity -> {
            Gpu gpu = OPENED.computeIfAbsent(identity, _ -> Gpu.open(target, identity.pose));
            SelfCheck.verify(gpu, SelfCheck.SOURCE);
            return gpu;
        });
    }
}
