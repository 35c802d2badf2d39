package io.broadhead.engine.query;

import io.broadhead.engine.device.Backend;
import io.broadhead.engine.device.Operation;
import io.broadhead.engine.device.Stage;
import io.broadhead.engine.device.Target;
import io.broadhead.expr.DeviceException;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.Step;
import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/// Where a stage runs, and why.
///
/// @param gpu null for the CPU
record Placement(@Nullable Backend gpu, String reason) {
    private static final class Installed {
        static final List<Backend> BACKENDS = ServiceLoader.load(Backend.class, Backend.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
    }

    /// Of an operator for which no GPU comes into question, and of which `explain()` says nothing.
    static final Placement NO_CHOICE = new Placement(null, "");

    static Placement choose(Operation operation, List<Node> inputs, @Nullable Target asked) {
        if (asked == null || asked == Target.CPU) {
            return operation instanceof Stage
                    ? new Placement(null, asked == null ? "the default" : "asked for")
                    : NO_CHOICE;
        }
        if (operation instanceof Operation.Single(Step.Shared _)) {
            return NO_CHOICE;
        }
        Backend gpu = backend(asked);
        if (computesNothing(operation) && inputs.getFirst().placement().gpu == null) {
            return new Placement(null, "nothing to compute");
        }
        return gpu.refusal(operation).map(why -> new Placement(null, why)).orElse(new Placement(gpu, "asked for"));
    }

    /// Such an operation runs wherever its input lies.
    private static boolean computesNothing(Operation operation) {
        return operation instanceof Operation.Single(Step.Limit _)
                || (operation instanceof Stage.Projection projection
                        && projection.conditions().isEmpty()
                        && projection.outputs().stream().allMatch(output -> output.term() instanceof Term.Column));
    }

    static Backend backend(Target target) {
        return Installed.BACKENDS.stream()
                .filter(backend -> backend.target() == target)
                .findFirst()
                .orElseThrow(() ->
                        new DeviceException(target + " needs broadhead-native on the class path or the module path"));
    }

    Target target() {
        return gpu == null ? Target.CPU : gpu.target();
    }
}
