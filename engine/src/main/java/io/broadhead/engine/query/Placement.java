package io.broadhead.engine.query;

import io.broadhead.engine.device.Backend;
import io.broadhead.engine.device.Stage;
import io.broadhead.engine.device.Target;
import io.broadhead.expr.DeviceException;
import io.broadhead.expr.typed.Term;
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

    static Placement choose(Stage stage, @Nullable Target asked) {
        if (asked == null) {
            return new Placement(null, "the default");
        }
        if (asked == Target.CPU) {
            return new Placement(null, "asked for");
        }
        Backend gpu = backend(asked);
        if (stage instanceof Stage.Projection projection
                && stage.conditions().isEmpty()
                && projection.outputs().stream().allMatch(output -> output.term() instanceof Term.Column)) {
            return new Placement(null, "nothing to compute");
        }
        return gpu.refusal(stage).map(why -> new Placement(null, why)).orElse(new Placement(gpu, "asked for"));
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
